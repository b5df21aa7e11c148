"""A game's limits in one currency, and its release there. `version` is the newest unless named."""

from contextlib import suppress
from typing import Annotated

from fastapi import Response
from pydantic import Field

from cutcard.house.games.limit_sheets import LimitSheet, Stakes, bound_by, sheet_of, table_stamp
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.audit_log import differences
from cutcard.house.office.games import free_money, game_limits, production
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.games.stranded_chips import Stranded, stranded_by
from cutcard.house.office.transaction import Transaction
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN
from cutcard.web.api.bodies import Body, Word
from cutcard.web.office.forms import FormValues
from cutcard.web.office.games.exposure import panel_for
from cutcard.web.office.games.limits_form import CHIP_FIELDS, boxes_of, read_sheet
from cutcard.web.office.games.overview import limits_path
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section

section = Section("/games/{game_id}/limits/{code}")


@section.page("")
def limits_page(page: PageRequest, game_id: str, code: str, version: str | None = None) -> Response:
    if page.failure and page.failure.code == "out-of-date":
        page.typed = FormValues()  # So that the exposure is of the present limits too.
    tx, saved = page.tx, game_limits.find(page.tx, game_id, code, version)
    rules, currency = game_limits.rules_of(tx, saved), tx.currency(saved.currency)
    live = game_limits.live_in(tx, game_id, saved.currency)
    # Its one button either withdraws this version or releases it.
    after = None if saved.in_production else rules.game
    return page.render(
        "limits.html",
        saved=saved,
        game=rules.game,
        penetration=tx.rules(saved.version).game.penetration,
        currency=currency,
        panel=panel_for(page, rules, currency),
        live=live,
        money=free_money.find(tx, saved.currency),
        replaces=differences(_in_words(tx, live), _in_words(tx, saved)) if live else [],
        stranded=stranded_by(tx, game_id, saved.currency, after),
        stranded_by_typed=_stranded_by_typed(page, saved),
        paused=production.status(tx, game_id).paused,
        boxes=boxes_of(saved.limits, currency),
        chip_fields=CHIP_FIELDS,
    )


def _in_words(tx: Transaction, saved: GameLimits) -> dict[str, str]:
    return saved.limits.in_words(tx.rules(saved.version).game, tx.currency(saved.currency))


def _typed_rules(page: PageRequest, saved: GameLimits) -> RuleFile:
    rules, currency = page.tx.rules(saved.version), page.tx.currency(saved.currency)
    return bound_by(rules, read_sheet(page.typed, rules.game, currency))


def _stranded_by_typed(page: PageRequest, saved: GameLimits) -> Stranded | None:
    """By limits that were sent for a table in production, and came back unsaved."""
    if saved.in_production and page.failure:
        with suppress(Mistakes):
            return stranded_by(page.tx, saved.game, saved.currency, _typed_rules(page, saved).game)
    return None


@section.form("", again=limits_page)
def limits_form(page: PageRequest, game_id: str, code: str, version: str) -> Done:
    saved = game_limits.find(page.tx, game_id, code, version)
    rules, reviewed = _typed_rules(page, saved), page.typed.text("reviewed") == "true"
    stranded = stranded_by(page.tx, game_id, saved.currency, rules.game)
    game_limits.save(page.tx, saved, sheet_of(rules.game), reviewed)
    if reviewed and rules.game.cut_card and saved.currency != FUN.code:
        _check_weighed(page, rules)
    if saved.in_production:
        _check_told(page, stranded)
        return Done("Saved. These limits bind from the next round.", limits_path(saved))
    return Done("Saved as reviewed." if reviewed else "Saved as a draft.", limits_path(saved))


def _check_weighed(page: PageRequest, rules: RuleFile) -> None:
    """The exposure panel adds `weighed` to the form once it shows what a counter wins."""
    if page.typed.text("weighed") != table_stamp(rules):
        sentence = (
            "to keep the cut card, wait until the exposure shows what a counter wins at these "
            "limits, then save them again"
        )
        raise Mistakes("not-reviewed", {"cut_card": sentence})


@section.form("/release", again=limits_page)
def release_form(page: PageRequest, game_id: str, code: str, version: str) -> Done:
    tx, saved = page.tx, game_limits.find(page.tx, game_id, code, version)
    if saved.in_production:
        return Done("It had been released already, with the limits below.", limits_path(saved))
    _check_told(page, production.release(tx, saved))
    return Done(f"Released in {saved.currency}.", limits_path(saved))


@section.form("/withdraw", again=limits_page)
def withdraw_form(page: PageRequest, game_id: str, code: str, version: str) -> Done:
    saved = game_limits.find(page.tx, game_id, code, version)
    _check_told(page, production.withdraw(page.tx, game_id, code))
    news = f"Withdrawn from {saved.currency}. Open rounds can still finish."
    return Done(news, limits_path(saved))


def _check_told(page: PageRequest, stranded: Stranded | None) -> None:
    """It comes last, so that any other refusal is heard first. A refusal undoes the change."""
    if stranded and page.typed.text("stranded") != stranded.stamp:
        sentence = "not done yet, because it would strand the Golden Chips that are named below"
        raise Refusal("strands-chips", f"{sentence}; to go ahead, press the button again")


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


@section.json("GET", "")
def get_limits(tx: Transaction, game_id: str, code: str, version: str | None = None) -> GameLimits:
    """The limits, and who reviewed them."""
    return game_limits.find(tx, game_id, code, version)


@section.json("PUT", "")
def set_limits(tx: Transaction, game_id: str, code: str, body: LimitsBody) -> GameLimits:
    """In production they bind from the next round, and must be sent as reviewed."""
    bets = {bet: Stakes(stakes.min, stakes.max) for bet, stakes in body.bets.items()}
    sheet = LimitSheet(bets, body.table_max, tuple(body.chips), body.cut_card)
    saved = game_limits.find(tx, game_id, code, body.version)
    return game_limits.save(tx, saved, sheet, body.reviewed)


@section.json("POST", "/release")
def release(tx: Transaction, game_id: str, code: str, body: VersionBody) -> GameStatus:
    """Puts a version whose limits have been reviewed into production in this currency."""
    production.release(tx, game_limits.find(tx, game_id, code, body.version))
    return production.status(tx, game_id)


@section.json("POST", "/withdraw")
def withdraw(tx: Transaction, game_id: str, code: str) -> GameStatus:
    """Takes the game out of production in this currency. Open rounds still finish."""
    production.withdraw(tx, game_id, code)
    return production.status(tx, game_id)
