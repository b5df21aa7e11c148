"""What goes to production, and what comes out of it. A round in play is never touched."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from cutcard.house.games import version_store
from cutcard.house.office import audit_log, limit_book, stranding
from cutcard.house.office.audit_log import Change
from cutcard.house.office.limit_book import GameLimits
from cutcard.house.office.transaction import Desk, short
from cutcard.house.stamps import check_stamp, stamp_of
from cutcard.house.storage.schema import games, releases
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN


@dataclass(frozen=True, slots=True)
class CurrencyStanding:
    currency: str
    production: GameLimits | None
    preview: GameLimits | None  # The newest version, unless it is the one in production.
    live_elsewhere: list[GameLimits]  # With nothing in production: older versions that are.


@dataclass(frozen=True, slots=True)
class VersionLine:
    version: str
    added_at: datetime
    stamp: str  # Of its limits and releases.


@dataclass(frozen=True, slots=True)
class GameStanding:
    id: str
    name: str
    paused: bool
    newest_version: str
    currencies: list[CurrencyStanding]
    versions: list[VersionLine]  # The latest to arrive comes first.
    stamp: str  # Of its versions, and which is in production in each currency.
    pause_stamp: str


def every_game(desk: Desk) -> list[GameStanding]:
    versions = version_store.newest_of_each(desk.db)
    newest = (desk.catalogue.pinned(desk.db, version).game for version in versions)
    return [standing(desk, game.id) for game in sorted(newest, key=desk.catalogue.place)]


def standing(desk: Desk, game_id: str) -> GameStanding:
    newest = desk.catalogue.version_of(desk.db, game_id)
    limits = limit_book.all_of(desk, game_id)
    live = {each.currency: each for each in limits if each.in_production}
    older = {each.version for each in live.values()} - {newest.version}
    waiting = [each for each in limits if each.version in older and each.currency not in live]
    currencies = [
        CurrencyStanding(
            each.currency,
            live.get(each.currency),
            None if each.in_production else each,
            [other for other in reversed(waiting) if other.currency == each.currency],
        )
        for each in limits
        if each.version == newest.version
    ]
    currencies.sort(key=_fun_first)
    versions = versions_of(desk, game_id)
    released = [(each.currency, each.production and each.production.version) for each in currencies]
    stamp = stamp_of(newest.version, [each.version for each in versions], released)
    pause = _pause(desk, game_id)
    game = game_id, newest.game.name, pause is not None, newest.version
    return GameStanding(*game, currencies, versions, stamp, stamp_of(game_id, pause))


def _fun_first(each: CurrencyStanding | GameLimits) -> tuple[bool, str]:
    return each.currency != FUN.code, each.currency


def versions_of(desk: Desk, game_id: str) -> list[VersionLine]:
    limits, lines = limit_book.all_of(desk, game_id), []
    for version, added_at in version_store.kept(desk.db, game_id):
        own = [each for each in limits if each.version == version]
        own.sort(key=lambda each: each.currency)
        state = [(each.currency, each.limits, each.reviewed_by, each.in_production) for each in own]
        lines.append(VersionLine(version, added_at, stamp_of(version, state)))
    return lines


def _pause(desk: Desk, game_id: str) -> int | None:
    """The pause in force, by its line in the log, so that Resume cannot end a later one."""
    if not desk.db.scalar(select(games.c.paused).filter_by(id=game_id)):
        return None
    return audit_log.latest(desk.db, f"games/{game_id}").get("pause", 0)


def to_compare_with(desk: Desk, rules: RuleFile) -> dict[str, list[str]]:
    """The other versions in production, with their currencies; failing those, the one before."""
    others: dict[str, list[str]] = {}
    for each in sorted(limit_book.all_of(desk, rules.game.id), key=_fun_first):
        if each.in_production and each.version != rules.version:
            others.setdefault(each.version, []).append(each.currency)
    history = [version for version, _ in version_store.kept(desk.db, rules.game.id)]
    earlier = history[history.index(rules.version) + 1 :] if rules.version in history else []
    return others or {before: [] for before in earlier[:1]}


def release(desk: Desk, limits: GameLimits, seen: str | None) -> None:
    if limits.in_production:
        return
    check_stamp(seen, limits.stamp, "these limits, or those in production,")
    if not limits.reviewed_by:
        named = f"the {limits.currency} limits of version {short(limits.version)}"
        why = "are wider than some reviewed since" if limits.review_lapsed else "are not reviewed"
        raise Refusal("not-reviewed", f"{named} {why}; save them as reviewed first")
    put_in_production(desk, limits.game, limits.currency, limits.version)


def withdraw(desk: Desk, game_id: str, currency: str, seen: str | None) -> None:
    """`seen` is the stamp of the limits in production."""
    code = limit_book.find(desk, game_id, currency).currency
    if live := limit_book.live_in(desk, game_id, code):
        check_stamp(seen, live.stamp, "what is in production")
        put_in_production(desk, game_id, code, None)


def put_in_production(desk: Desk, game_id: str, currency: str, version: str | None) -> None:
    before = in_production(desk, game_id, currency)
    if before == version:
        return
    after = desk.catalogue.in_preview(desk.db, game_id, currency, version).game if version else None
    stranded = stranding.for_the_log(desk, game_id, currency, after)
    key = {"game_id": game_id, "currency": currency}
    desk.db.execute(delete(releases).filter_by(**key))
    if version:
        desk.db.execute(insert(releases).values(**key, rule_version=version))
    change = Change(f"Version in {currency}", before and short(before), version and short(version))
    desk.record("release" if version else "withdraw", f"games/{game_id}", change, *stranded)


def in_production(desk: Desk, game_id: str, currency: str) -> str | None:
    query = select(releases.c.rule_version).filter_by(game_id=game_id, currency=currency)
    version: str | None = desk.db.scalar(query)
    return version


def open_currency(
    desk: Desk, game_id: str, typed: str, scale: int, seen: str | None
) -> CurrencyStanding:
    before = standing(desk, game_id)
    code = limit_book.open_currency(desk, game_id, typed, scale).currency
    if all(each.currency != code for each in before.currencies):
        check_stamp(seen, before.stamp, "this game")
    return next(each for each in standing(desk, game_id).currencies if each.currency == code)


def set_paused(desk: Desk, game_id: str, paused: bool, seen: str | None) -> None:
    """In every currency. Preview goes on, since that is where a fault is looked into."""
    before = standing(desk, game_id)
    if before.paused != paused:
        check_stamp(seen, before.pause_stamp, "the pause")
        desk.db.execute(update(games).filter_by(id=game_id).values(paused=paused))
        states = ("running", "paused") if paused else ("paused", "running")
        desk.record("pause" if paused else "resume", f"games/{game_id}", Change("Game", *states))
