"""A manager's sums for the draft: on the page, and as a report to save."""

from cachetools import LRUCache, cached

from cutcard.maths.work import Work
from cutcard.reports.floor.page import contents, render_floor
from cutcard.reports.plotting import without_styles
from cutcard.studies.floor.study import File, FloorSums, floor_sums
from cutcard.web.lab.bodies import FloorBody
from cutcard.web.lab.tasks.answers import Answer, file_answer, fragment


def sums(body: FloorBody, work: Work) -> Answer:
    shown = contents(_worked_out(body, work))
    return {"html": fragment("floor", **shown | {"svg": without_styles(shown["svg"])})}


def report(body: FloorBody, work: Work) -> Answer:
    rules = body.draft.rules()
    return file_answer(rules, "floor.html", render_floor(_worked_out(body, work), rules.version))


@cached(LRUCache(2), key=lambda body, _: body.model_dump_json())
def _worked_out(body: FloorBody, work: Work) -> FloorSums:
    days, chart = (File(f.name, f.content) if f else None for f in (body.days, body.chart))
    return floor_sums(body.game(), body.form, work, days_file=days, chart_file=chart)
