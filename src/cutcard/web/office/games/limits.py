"""A game's limits in one currency, and its release there. `version` is the newest unless named."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from cutcard.house.games.limit_sheets import (
    LimitSheet,
    Stakes,
    as_written,
    bound_by,
    in_words,
    sheet_of,
    table_stamp,
)
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.audit_log import Change, differences
from cutcard.house.office.games import game_limits, production
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.games.stranded_chips import Stranded, stranded_by
from cutcard.house.office.transaction import Transaction
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN, Currency
from cutcard.web.api.bodies import Body, Seen, Word
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.forms import Typed
from cutcard.web.office.games.exposure import panel_for
from cutcard.web.office.games.limits_form import CHIP_FIELDS, read_sheet
from cutcard.web.office.games.overview import limits_path
from cutcard.web.office.page_request import Done, TheVisit, Visit

_PREFIX = "/games/{game_id}/limits/{code}"
pages, api = APIRouter(prefix=_PREFIX), APIRouter(prefix=_PREFIX)


@pages.get("")
def limits_page(visit: TheVisit, game_id: str, code: str, version: str | None = None) -> Response:
    if visit.failure and visit.failure.code == "out-of-date":
        visit = replace(visit, typed=Typed())  # So that the exposure is of the present limits too.
    with visit.reading() as tx:
        saved = game_limits.find(tx, game_id, code, version)
        rules = game_limits.rules_of(tx, saved)
        currency = tx.catalogue.currency(tx.db, saved.currency)
        live = game_limits.live_in(tx, game_id, saved.currency)
        # Its one button either withdraws this version or releases it.
        after = None if saved.in_production else rules.game
        return visit.page(
            "limits.html",
            saved=saved,
            game=rules.game,
            penetration=as_written(rules).game.penetration,
            currency=currency,
            panel=panel_for(visit, rules, currency),
            live=live,
            replaces=_replaced(tx, live, rules, currency) if live else [],
            stranded=stranded_by(tx, game_id, saved.currency, after),
            stranded_by_typed=_stranded_by_typed(visit, tx, saved),
            paused=production.status(tx, game_id).paused,
            chip_fields=CHIP_FIELDS,
        )


def _replaced(
    tx: Transaction, live: GameLimits, rules: RuleFile, currency: Currency
) -> list[Change]:
    before = in_words(game_limits.rules_of(tx, live).game, currency, live.limits)
    return differences(before, in_words(rules.game, currency, sheet_of(rules.game)))


def _typed_rules(visit: Visit, tx: Transaction, saved: GameLimits) -> RuleFile:
    rules = tx.catalogue.pinned(tx.db, saved.version)
    currency = tx.catalogue.currency(tx.db, saved.currency)
    return bound_by(rules, read_sheet(Typed(visit.typed.fields), rules.game, currency))


def _stranded_by_typed(visit: Visit, tx: Transaction, saved: GameLimits) -> Stranded | None:
    """By limits that were sent for a table in production, and came back unsaved."""
    if saved.in_production and visit.failure:
        with suppress(Mistakes):
            game = _typed_rules(visit, tx, saved).game
            return stranded_by(tx, saved.game, saved.currency, game)
    return None


@pages.post("")
def limits_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(tx: Transaction, saved: GameLimits) -> str:
        rules, reviewed = _typed_rules(visit, tx, saved), visit.typed.text("reviewed") == "true"
        stranded = stranded_by(tx, game_id, saved.currency, rules.game)
        game_limits.save(tx, saved, sheet_of(rules.game), reviewed, visit.seen)
        if reviewed and rules.game.cut_card and saved.currency != FUN.code:
            _check_weighed(visit, rules)
        if saved.in_production:
            _check_told(visit, stranded)
            return "Saved. These limits bind from the next round."
        return "Saved as reviewed." if reviewed else "Saved as a draft."

    return _submit(visit, game_id, code, version, work)


def _check_weighed(visit: Visit, rules: RuleFile) -> None:
    """The exposure panel adds `weighed` to the form once it shows what a counter wins."""
    if visit.typed.text("weighed") != table_stamp(rules):
        sentence = (
            "to keep the cut card, wait until the exposure shows what a counter wins at these "
            "limits, then save them again"
        )
        raise Mistakes("not-reviewed", {"cut_card": sentence})


@pages.post("/release")
def release_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(tx: Transaction, saved: GameLimits) -> str:
        if saved.in_production:
            return "It had been released already, with the limits below."
        stranded = stranded_by(tx, game_id, saved.currency, game_limits.rules_of(tx, saved).game)
        production.release(tx, saved, visit.seen)
        _check_told(visit, stranded)
        return f"Released in {saved.currency}."

    return _submit(visit, game_id, code, version, work)


@pages.post("/withdraw")
def withdraw_form(visit: TheVisit, game_id: str, code: str, version: str) -> Response:
    def work(tx: Transaction, saved: GameLimits) -> str:
        stranded = stranded_by(tx, game_id, saved.currency, None)
        production.withdraw(tx, game_id, code, visit.seen)
        _check_told(visit, stranded)
        return f"Withdrawn from {saved.currency}. Open rounds can still finish."

    return _submit(visit, game_id, code, version, work)


def _check_told(visit: Visit, stranded: Stranded | None) -> None:
    """It comes last, so that any other refusal is heard first. A refusal undoes the change."""
    if stranded and visit.typed.text("stranded") != stranded.stamp:
        sentence = "not done yet, because it would strand the Golden Chips that are named below"
        raise Refusal("strands-chips", f"{sentence}; to go ahead, press the button again")


def _submit(
    visit: Visit,
    game_id: str,
    code: str,
    version: str,
    work: Callable[[Transaction, GameLimits], str],
) -> Response:
    def done(tx: Transaction) -> Done:
        saved = game_limits.find(tx, game_id, code, version)
        return Done(work(tx, saved), limits_path(saved))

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
    with office.reading() as tx:
        return game_limits.find(tx, game_id, code, version)


@api.put("")
def set_limits(
    office: TheOffice, game_id: str, code: str, body: LimitsBody, seen: Seen = None
) -> GameLimits:
    """In production they bind from the next round, and must be sent as reviewed."""
    bets = {bet: Stakes(stakes.min, stakes.max) for bet, stakes in body.bets.items()}
    sheet = LimitSheet(bets, body.table_max, tuple(body.chips), body.cut_card)
    with office.writing() as tx:
        saved = game_limits.find(tx, game_id, code, body.version)
        return game_limits.save(tx, saved, sheet, body.reviewed, seen)


@api.post("/release")
def release(
    office: TheOffice, game_id: str, code: str, body: VersionBody, seen: Seen = None
) -> GameStatus:
    """Puts a version whose limits have been reviewed into production in this currency."""
    with office.writing() as tx:
        production.release(tx, game_limits.find(tx, game_id, code, body.version), seen)
        return production.status(tx, game_id)


@api.post("/withdraw")
def withdraw(office: TheOffice, game_id: str, code: str, seen: Seen = None) -> GameStatus:
    """Takes the game out of production in this currency. Open rounds still finish."""
    with office.writing() as tx:
        production.withdraw(tx, game_id, code, seen)
        return production.status(tx, game_id)
