"""A game's limits in one currency, and its release there. `version` is the newest unless named."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from cutcard.house.limit_sheets import LimitSheet, Stakes, as_written, bound_by, table_stamp
from cutcard.house.mistakes import Mistakes
from cutcard.house.office import limit_book, releasing
from cutcard.house.office.desk import Desk
from cutcard.house.office.limit_book import GameLimits
from cutcard.house.office.releasing import GameStanding
from cutcard.rules.money import FUN, Currency
from cutcard.rules.rule_file import RuleFile
from cutcard.web.bodies import Body, Word
from cutcard.web.office.access import TheOffice
from cutcard.web.office.exposure import panel_for
from cutcard.web.office.limits_form import CHIP_FIELDS, read_sheet
from cutcard.web.office.visit import Done, TheVisit, Visit

_PREFIX = "/games/{game_id}/limits/{code}"
pages, api = APIRouter(prefix=_PREFIX), APIRouter(prefix=_PREFIX)


@pages.get("")
def limits_page(visit: TheVisit, game_id: str, code: str, version: str | None = None) -> Response:
    with visit.reading() as desk:
        saved = limit_book.find(desk, game_id, code, version)
        rules = bound_by(desk.catalogue.pinned(desk.db, saved.version), saved.limits)
        currency = desk.catalogue.currency(desk.db, saved.currency)
        return visit.page(
            "limits.html",
            saved=saved,
            game=rules.game,
            penetration=as_written(rules).game.penetration,
            currency=currency,
            panel=panel_for(visit, rules, currency),
            live_version=releasing.in_production(desk, game_id, saved.currency),
            paused=releasing.standing(desk, game_id).paused,
            chip_fields=CHIP_FIELDS,
        )


@pages.post("")
def limits_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(desk: Desk, saved: GameLimits) -> str:
        rules = desk.catalogue.pinned(desk.db, saved.version)
        currency = desk.catalogue.currency(desk.db, saved.currency)
        sheet = read_sheet(visit.typed, rules.game, currency)
        if reviewed := visit.typed.text("reviewed") == "true":
            _check_weighed(visit, bound_by(rules, sheet), currency)
        limit_book.save(desk, saved, sheet, reviewed)
        if saved.in_production:
            return "Saved. These limits bind from the next round."
        return "Saved as reviewed." if reviewed else "Saved as a draft."

    return _submit(visit, game_id, code, version, work)


def _check_weighed(visit: Visit, rules: RuleFile, currency: Currency) -> None:
    """The exposure panel adds `weighed` to the form once it shows what a counter wins."""
    if (
        rules.game.cut_card
        and currency != FUN
        and visit.typed.text("weighed") != table_stamp(rules)
    ):
        sentence = (
            "to keep the cut card, wait until the exposure shows what a counter wins at these "
            "limits, then save them again"
        )
        raise Mistakes("not-reviewed", {"cut_card": sentence})


@pages.post("/release")
def release_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(desk: Desk, saved: GameLimits) -> str:
        releasing.release(desk, saved)
        return f"Released in {saved.currency}."

    return _submit(visit, game_id, code, version, work)


@pages.post("/withdraw")
def withdraw_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(desk: Desk, saved: GameLimits) -> str:
        releasing.withdraw(desk, game_id, code)
        return f"Withdrawn from {saved.currency}. Open rounds can still finish."

    return _submit(visit, game_id, code, version, work)


def _submit(
    visit: Visit, game_id: str, code: str, version: str, work: Callable[[Desk, GameLimits], str]
) -> Response:
    def done(desk: Desk) -> Done:
        saved = limit_book.find(desk, game_id, code, version)
        page = f"/office/games/{game_id}/limits/{saved.currency}?version={saved.version}"
        return Done(work(desk, saved), page)

    return visit.submit(done, partial(limits_page, game_id=game_id, code=code, version=version))


class StakesBody(Body):
    min: int
    max: int


class VersionBody(Body):
    version: Annotated[
        Word, Field(min_length=1, description="The version of the rules that you looked at.")
    ]


class LimitsBody(VersionBody):
    bets: Annotated[dict[Word, StakesBody], Field(max_length=100)]
    table_max: int
    chips: Annotated[list[int], Field(max_length=100)]
    cut_card: Annotated[
        bool, Field(description="Keep the rule file's cut card, with which a counter can win.")
    ] = False
    reviewed: Annotated[bool, Field(description="True if you have weighed the exposure.")] = False


@api.get("")
def get_limits(
    office: TheOffice, game_id: str, code: str, version: str | None = None
) -> GameLimits:
    """The limits, and who reviewed them."""
    with office.reading() as desk:
        return limit_book.find(desk, game_id, code, version)


@api.put("")
def set_limits(office: TheOffice, game_id: str, code: str, body: LimitsBody) -> GameLimits:
    """In production they bind from the next round, and must be sent as reviewed."""
    bets = {bet: Stakes(stakes.min, stakes.max) for bet, stakes in body.bets.items()}
    sheet = LimitSheet(bets, body.table_max, tuple(body.chips), body.cut_card)
    with office.writing() as desk:
        saved = limit_book.find(desk, game_id, code, body.version)
        return limit_book.save(desk, saved, sheet, body.reviewed)


@api.post("/release")
def release(office: TheOffice, game_id: str, code: str, body: VersionBody) -> GameStanding:
    """Puts a version whose limits have been reviewed into production in this currency."""
    with office.writing() as desk:
        releasing.release(desk, limit_book.find(desk, game_id, code, body.version))
        return releasing.standing(desk, game_id)


@api.post("/withdraw")
def withdraw(office: TheOffice, game_id: str, code: str) -> GameStanding:
    """Takes the game out of production in this currency. Open rounds still finish."""
    with office.writing() as desk:
        releasing.withdraw(desk, game_id, code)
        return releasing.standing(desk, game_id)
