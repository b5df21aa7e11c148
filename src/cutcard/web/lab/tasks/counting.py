"""Can it be counted? The study, and its verdict."""

from cutcard.maths.work import Work
from cutcard.reports.countability import extent, sections, verdict
from cutcard.studies.countability.study import countability
from cutcard.web.lab.asks import Answer, Counting
from cutcard.web.lab.tasks.fragments import fragment


def study(ask: Counting, work: Work) -> Answer:
    found = countability(ask.draft.rules().game, ask.bet, rounds=ask.rounds, work=work)
    shown = {"verdict": verdict(found), "sections": list(sections(found)), "extent": extent(found)}
    return {"html": fragment("countability", **shown)}
