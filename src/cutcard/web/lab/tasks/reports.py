"""The long reports: the par sheet, as a file for the page to save, and the countability study."""

from cutcard.maths.work import Work
from cutcard.reports.countability.sections import extent, sections
from cutcard.reports.countability.verdicts import verdict
from cutcard.reports.par_sheet.contents import gather
from cutcard.reports.par_sheet.page import render_page
from cutcard.reports.par_sheet.workbook import render_workbook
from cutcard.studies.countability.study import countability
from cutcard.web.lab.bodies import CountBody, ParSheetBody
from cutcard.web.lab.tasks.answers import Answer, file_answer, fragment
from cutcard.web.lab.tasks.main_bet import solved

_RENDER = {"html": render_page, "xlsx": render_workbook}


def par_sheet(body: ParSheetBody, work: Work) -> Answer:
    rules = body.draft.rules()
    work.tell("Solving the main bet", 0, 0)
    main = solved(rules.game, work)
    work.tell("Finding the strategy and the largest win", 0, 0)
    contents = body.draft.source.encode()  # The file that the lab downloads.
    sheet = gather(rules, contents, main, work=work)
    work.tell("Writing the par sheet", 0, 0)
    return file_answer(rules, f"par-sheet.{body.format}", _RENDER[body.format](sheet))


def countability_study(body: CountBody, work: Work) -> Answer:
    found = countability(body.game(), body.bet, rounds=body.rounds, work=work)
    shown = {"verdict": verdict(found), "sections": list(sections(found)), "extent": extent(found)}
    return {"html": fragment("countability", **shown)}
