"""The par sheet, as a file for the page to save."""

from base64 import b64encode
from pathlib import PurePath

from cutcard.maths.work import Work
from cutcard.reports.par_sheet.contents import Source, gather
from cutcard.reports.par_sheet.page import render_page
from cutcard.reports.par_sheet.workbook import render_workbook
from cutcard.web.lab.asks import Answer, Printing
from cutcard.web.lab.tasks.main_bet import solved

_RENDER = {"html": render_page, "xlsx": render_workbook}


def write(ask: Printing, work: Work) -> Answer:
    rules = ask.draft.rules()
    source = Source.of_text(rules, ask.draft.source)  # The file that the lab downloads.
    work.tell("Solving the main bet", 0, 0)
    main = solved(rules.game, work)
    work.tell("Finding the strategy and the largest win", 0, 0)
    sheet = gather(source, rules.game, None, main)
    work.tell("Writing the par sheet", 0, 0)
    return {
        "name": f"{PurePath(rules.name).stem}-par-sheet.{ask.format}",
        "content": b64encode(_RENDER[ask.format](sheet)).decode(),
    }
