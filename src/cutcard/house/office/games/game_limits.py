"""The limits of each version of a game in each currency, and who reviewed them."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import delete, insert, select, update

from cutcard.house.games.limit_sheets import (
    LimitSheet,
    bound_by,
    carried_over,
    check_sheet,
    sheet_of,
    store_sheet,
)
from cutcard.house.office.audit_log import differences
from cutcard.house.office.games.stranded_chips import for_the_log, stranded_by
from cutcard.house.office.transaction import Transaction, short
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import now, releases, rule_versions, table_limits
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import FUN, Currency


@dataclass(frozen=True, slots=True)
class GameLimits:
    game: str
    version: str
    currency: str
    limits: LimitSheet
    reviewed_by: str | None
    reviewed_at: datetime | None
    in_production: bool
    review_lapsed: bool  # Narrower limits were reviewed later, so these need a review again.
    stamp: str  # Of these limits, and of those in production in their currency.


def all_of(tx: Transaction, game_id: str) -> list[GameLimits]:
    """From the oldest version to the newest."""
    released = select(releases.c.currency, releases.c.rule_version).filter_by(game_id=game_id)
    live = {row.currency: row.rule_version for row in tx.db.execute(released)}
    query = select(table_limits).join(rule_versions).filter_by(game_id=game_id)
    rows = tx.db.execute(query.order_by(rule_versions.c.created_at)).all()
    sheets: dict[str, dict[str, LimitSheet]] = defaultdict(dict)
    reviews: dict[str, list[tuple[datetime, LimitSheet]]] = defaultdict(list)
    for row in rows:
        sheet = sheet_of(tx.catalogue.bound(tx.db, row.rule_version, row.sheet_id).game)
        sheets[row.currency][row.rule_version] = sheet
        if row.reviewed_at:
            reviews[row.currency].append((row.reviewed_at, sheet))

    def limits(row: Any) -> GameLimits:
        version, code = row.rule_version, row.currency
        sheet, is_live = sheets[code][version], live.get(code) == version
        later = (other for at, other in reviews[code] if row.reviewed_at and at > row.reviewed_at)
        lapsed = not is_live and any(sheet.is_wider_than(other) for other in later)
        by, at = (None, None) if lapsed else (row.reviewed_by, row.reviewed_at)
        production = (live[code], sheets[code][live[code]]) if code in live else None
        stamp = stamp_of(version, code, sheet, by, production)
        return GameLimits(game_id, version, code, sheet, by, at, is_live, lapsed, stamp)

    return [limits(row) for row in rows]


def erase_lapsed_reviews(tx: Transaction, game_id: str) -> None:
    """Before a review is replaced or dropped, or those that it had ended would hold again."""
    for each in all_of(tx, game_id):
        if each.review_lapsed:
            its = update(table_limits).filter_by(rule_version=each.version, currency=each.currency)
            tx.db.execute(its.values(reviewed_by=None, reviewed_at=None))


def live_in(tx: Transaction, game_id: str, currency: str) -> GameLimits | None:
    live = (each for each in all_of(tx, game_id) if each.in_production)
    return next((each for each in live if each.currency == currency), None)


def rules_of(tx: Transaction, limits: GameLimits) -> RuleFile:
    return bound_by(tx.rules(limits.version), limits.limits)


def find(tx: Transaction, game_id: str, currency: str, version: str | None = None) -> GameLimits:
    """Of the newest version, unless one is named."""
    code = currency.upper()
    wanted = tx.catalogue.in_preview(tx.db, game_id, code, version).rules.version, code
    return next(each for each in all_of(tx, game_id) if (each.version, each.currency) == wanted)


def save(tx: Transaction, before: GameLimits, sheet: LimitSheet, reviewed: bool) -> GameLimits:
    rules = tx.rules(before.version)
    game, currency = rules.game, tx.currency(before.currency)
    wanted = _as_dealt(game, currency, replace(sheet, chips=tuple(sorted(sheet.chips))))
    reviewer = tx.who if reviewed else None
    if (wanted, reviewer) != (before.limits, before.reviewed_by):  # A repeat is no conflict.
        tx.check_stamp(before.stamp, "the limits")
    check_sheet(game, currency, sheet)
    if before.in_production and not reviewed:
        sentence = "these limits are in production, so a change must be saved as reviewed"
        raise Refusal("not-reviewed", sentence)
    review = f"Review of {short(before.version)} in {currency.code}"
    old = before.limits.in_words(game, currency) | {review: before.reviewed_by or "none"}
    changes = differences(old, wanted.in_words(game, currency) | {review: reviewer or "none"})
    if before.in_production:
        after = bound_by(rules, wanted).game
        changes += for_the_log(stranded_by(tx, game.id, currency.code, after))
    erase_lapsed_reviews(tx, game.id)
    put(tx, before.version, currency.code, wanted, reviewed)
    if changes:
        tx.record("set-limits", f"games/{game.id}", *changes)
    return find(tx, game.id, currency.code, before.version)


def carry_over(
    tx: Transaction, rules: RuleFile, after: str | None, afresh_in: Container[str] = ()
) -> None:
    """Gives a version limits, not yet reviewed, in each of its game's currencies that lacks them.

    They follow those in production or, with none, those of the version `after`. The currencies
    `afresh_in` get new ones anyway, unless this is the version that they follow.
    """
    erase_lapsed_reviews(tx, rules.game.id)
    known = all_of(tx, rules.game.id)
    has_limits = {each.currency for each in known if each.version == rules.version}
    ranked = sorted(known, key=lambda each: (each.in_production, each.version == after))
    models = {each.currency: each for each in ranked}
    for code, model in models.items():
        if model.version != rules.version and (code in afresh_in or code not in has_limits):
            put(tx, rules.version, code, _following(tx, model, rules.game))
    if FUN.code not in models:
        put(tx, rules.version, FUN.code, sheet_of(rules.game))


def _following(tx: Transaction, model: GameLimits, game: Game) -> LimitSheet:
    """Practice limits that are still the file's own follow the file, but never past a review."""
    currency, on_file = tx.currency(model.currency), sheet_of(game)
    is_untouched = model.limits == sheet_of(tx.rules(model.version).game)
    is_past_review = model.reviewed_by and on_file.is_wider_than(model.limits)
    if currency == FUN and is_untouched and not is_past_review:
        return on_file
    return _as_dealt(game, currency, carried_over(model.limits, game))


def _as_dealt(game: Game, currency: Currency, sheet: LimitSheet) -> LimitSheet:
    """FUN keeps the file's cut card, for practice, and no sheet can add one that the file lacks."""
    return replace(sheet, cut_card=game.cut_card > 0 and (sheet.cut_card or currency == FUN))


def put(
    tx: Transaction, version: str, currency: str, sheet: LimitSheet, reviewed: bool = False
) -> None:
    key = {"rule_version": version, "currency": currency}
    review = {"reviewed_by": tx.who, "reviewed_at": now()} if reviewed else {}
    tx.db.execute(delete(table_limits).filter_by(**key))
    tx.db.execute(insert(table_limits).values(**key, **review, sheet_id=store_sheet(tx.db, sheet)))
