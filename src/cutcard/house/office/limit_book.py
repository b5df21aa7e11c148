"""The limits of each version of a game in each currency, and who reviewed them."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import delete, insert, select

from cutcard.house.audit_log import Change, differences
from cutcard.house.limit_sheets import (
    SHEET,
    LimitSheet,
    carried_over,
    check_sheet,
    in_words,
    scaled,
    sheet_of,
)
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.desk import Desk, short
from cutcard.house.schema import currencies, now, releases, rule_versions, table_limits
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.game import Game
from cutcard.rules.money import FUN, Currency, known_currencies
from cutcard.rules.rule_file import RuleFile


@dataclass(frozen=True, slots=True)
class GameLimits:
    game: str
    version: str
    currency: str
    limits: LimitSheet
    reviewed_by: str | None
    reviewed_at: datetime | None
    in_production: bool


def all_of(desk: Desk, game_id: str) -> list[GameLimits]:
    """From the oldest version to the newest."""
    live = select(releases.c.rule_version, releases.c.currency).filter_by(game_id=game_id)
    released = {tuple(row) for row in desk.db.execute(live)}
    query = select(table_limits).join(rule_versions).filter_by(game_id=game_id)
    return [
        GameLimits(
            game_id,
            row.rule_version,
            row.currency,
            sheet_of(desk.catalogue.as_set(desk.db, row).game),
            row.reviewed_by,
            row.reviewed_at,
            (row.rule_version, row.currency) in released,
        )
        for row in desk.db.execute(query.order_by(rule_versions.c.created_at))
    ]


def find(desk: Desk, game_id: str, currency: str, version: str | None = None) -> GameLimits:
    """Of the newest version, unless one is named."""
    code = currency.upper()
    wanted = desk.catalogue.in_preview(desk.db, game_id, code, version).version, code
    return next(each for each in all_of(desk, game_id) if (each.version, each.currency) == wanted)


def open_currency(desk: Desk, game_id: str, typed: str, scale: int = 1) -> GameLimits:
    """Gives the newest version its file's limits, times `scale`, in a currency and in preview."""
    rules, code = desk.catalogue.version_of(desk.db, game_id), typed.strip().upper()
    if not (code.isalpha() and desk.db.scalar(select(currencies.c.code).filter_by(code=code))):
        new = known_currencies().get(code)
        if new is None:
            sentence = f"{quoted(typed)} is not an ISO 4217 currency; use a code such as EUR or JPY"
            raise Mistakes("bad-currency", {"currency": sentence})
        desk.db.execute(insert(currencies).values(code=code, decimals=new.decimals, name=new.name))
    if all(each.currency != code for each in all_of(desk, game_id)):
        _put(desk, rules.version, code, scaled(sheet_of(rules.game), scale))
        changes = Change(code, None, "preview"), Change(f"Scale in {code}", None, f"{scale:,}")
        desk.record("open-currency", f"games/{game_id}", *changes)
    return find(desk, game_id, code)


def save(desk: Desk, before: GameLimits, sheet: LimitSheet, reviewed: bool) -> GameLimits:
    game = desk.catalogue.pinned(desk.db, before.version).game
    currency = desk.catalogue.currency(desk.db, before.currency)
    check_sheet(game, currency, sheet)
    if before.in_production and not reviewed:
        sentence = "these limits are in production, so a change must be saved as reviewed"
        raise Refusal("not-reviewed", sentence)
    sheet = _as_dealt(game, currency, replace(sheet, chips=tuple(sorted(sheet.chips))))
    _put(desk, before.version, currency.code, sheet, reviewed)
    review = f"Review of {short(before.version)} in {currency.code}"
    old = in_words(game, currency, before.limits) | {review: before.reviewed_by or "none"}
    new = in_words(game, currency, sheet) | {review: desk.who if reviewed else "none"}
    if changes := differences(old, new):
        desk.record("set-limits", f"games/{game.id}", *changes)
    return find(desk, game.id, currency.code, before.version)


def carry_over(desk: Desk, rules: RuleFile, afresh_in: str | None = None) -> None:
    """Gives a version limits, not yet reviewed, in each of its game's currencies that lacks them.

    They follow those in production or, with none, the latest. `afresh_in` gets new ones anyway.
    """
    known = all_of(desk, rules.game.id)
    by_currency = {each.currency: each for each in sorted(known, key=lambda e: e.in_production)}
    has_limits = {each.currency for each in known if each.version == rules.version} - {afresh_in}
    for currency in by_currency.keys() - has_limits:
        model = by_currency[currency]
        old = desk.catalogue.pinned(desk.db, model.version).game
        # Practice limits that are still the file's own go on following the file.
        follows_file = currency == FUN.code and model.limits == sheet_of(old)
        sheet = sheet_of(rules.game) if follows_file else carried_over(model.limits, rules.game)
        if model.version != rules.version:
            money = desk.catalogue.currency(desk.db, currency)
            _put(desk, rules.version, currency, _as_dealt(rules.game, money, sheet))
    if afresh_in and afresh_in not in by_currency:
        _put(desk, rules.version, afresh_in, sheet_of(rules.game))


def _as_dealt(game: Game, currency: Currency, sheet: LimitSheet) -> LimitSheet:
    """FUN keeps the file's cut card, for practice, and no sheet can add one that the file lacks."""
    return replace(sheet, cut_card=game.cut_card > 0 and (sheet.cut_card or currency == FUN))


def _put(
    desk: Desk, version: str, currency: str, sheet: LimitSheet, reviewed: bool = False
) -> None:
    key = {"rule_version": version, "currency": currency}
    review = {"reviewed_by": desk.who, "reviewed_at": now()} if reviewed else {}
    desk.db.execute(delete(table_limits).filter_by(**key))
    limits = SHEET.dump_python(sheet, mode="json")
    desk.db.execute(insert(table_limits).values(**key, **review, limits=limits))
