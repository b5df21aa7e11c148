"""The floor pack, as a file for the page to save."""

from cutcard.maths.work import Work
from cutcard.reports.floor_pack.contents import gather
from cutcard.reports.floor_pack.docx import render_docx
from cutcard.reports.floor_pack.page import render_page
from cutcard.web.lab.bodies import FloorPackBody
from cutcard.web.lab.tasks.answers import Answer, file_answer
from cutcard.web.lab.tasks.main_bet import solved

_RENDER = {"html": render_page, "docx": render_docx}


def write(body: FloorPackBody, work: Work) -> Answer:
    rules = body.draft.rules()
    work.tell("Solving the main bet", 0, 0)
    main = solved(rules.game, work)
    work.tell("Writing the floor pack", 0, 0)
    content = _RENDER[body.format](gather(rules, main))
    return file_answer(rules, f"floor-pack.{body.format}", content)
