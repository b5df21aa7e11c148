"""The school keeps nothing: each request carries the test and every answer so far."""

from dataclasses import replace
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from starlette.concurrency import run_in_threadpool

from cutcard.house.games.catalogue import no_such_game
from cutcard.house.house import House
from cutcard.house.storage.schema import now
from cutcard.house.tables.lab_tables import is_lab_table
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import rulebook
from cutcard.studies.school import terms
from cutcard.web.api.bodies import Word
from cutcard.web.identity import TheHouse
from cutcard.web.lab.access import PAGE as LAB
from cutcard.web.lab.table import kept_draft, lab_visitor
from cutcard.web.pages.table import table_page
from cutcard.web.pages.templating import error_page, templates
from cutcard.web.school.task import Standing
from cutcard.web.workers.lanes import SCHOOL
from cutcard.web.workers.pool import ThePool
from cutcard.web.workers.responses import answer_of

PAGE = "/school"
_MOST_ANSWERS = 100 * terms.MOST_ROUNDS
_LONGEST_NAME = 60
_STANDING = TypeAdapter(Standing)

router = APIRouter(prefix=PAGE, include_in_schema=False)


class Paper(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: Word
    version: Word
    name: Annotated[str, Field(max_length=_LONGEST_NAME)] = ""
    test: terms.Test
    answers: Annotated[list[terms.Answer], Field(max_length=_MOST_ANSWERS)]


@router.get("")
def page(request: Request, house: TheHouse, pool: ThePool, game: str | None = None) -> Response:
    games = [table.rules.game for table in house.tables(FUN).values()]
    # A first visit opens on the game that asks most of a dealer.
    first = max(games, key=lambda each: bool(each.after_deal_bets), default=None)
    if not (rules := _rules(request, house, game or (first.id if first else ""))):
        reason = (
            "The school has no such game. If it was a draft, open the school from the lab again."
        )
        return error_page(request, "No such game", reason)
    pool.prestart(SCHOOL)
    is_draft = is_lab_table(rules.game.id)
    context = table_page(rules, FUN, usual_rounds=terms.USUAL_ROUNDS) | {
        "seats_shown": rules.game.seats,
        "home": LAB if is_draft else "/",
        "games": [rules.game, *games] if is_draft else games,
        "book": rulebook(rules.game),
        "terms": terms,
        "longest_name": _LONGEST_NAME,
    }
    return templates.TemplateResponse(request, "school/page.html", context)


@router.post("/answers")
async def mark(request: Request, house: TheHouse, pool: ThePool, paper: Paper) -> object:
    if not (rules := await run_in_threadpool(_rules, request, house, paper.game)):
        raise no_such_game(paper.game)
    if rules.version != paper.version:
        raise Refusal("rules-changed", "this game's rules have changed; reload for a new test")
    asked = rules.source, rules.name, paper.test, paper.answers
    job = pool.submit(SCHOOL, "cutcard.web.school.task:mark", asked)
    standing: Standing = await answer_of(job, request)
    shown = {"rules": rules, "paper": paper, "at": now(), "version": version("cutcard")}
    result = standing.result and templates.get_template("school/result.html").render(
        shown, result=standing.result, terms=terms
    )
    return _STANDING.dump_python(replace(standing, result=None), mode="json") | {"result": result}


def _rules(request: Request, house: House, game_id: str) -> RuleFile | None:
    if is_lab_table(game_id):
        return kept_draft(house, lab_visitor(request, house), game_id)
    table = house.tables(FUN).get(game_id)
    return table.rules if table else None
