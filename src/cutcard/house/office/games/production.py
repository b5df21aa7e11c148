"""What goes to production, and what comes out of it. A round in play is never touched."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from cutcard.house.games import version_store
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.office.games import game_limits
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.games.stranded_chips import Stranded, for_the_log, stranded_by
from cutcard.house.office.transaction import Transaction, short
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import games, releases
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import FUN


@dataclass(frozen=True, slots=True)
class CurrencyStatus:
    currency: str
    production: GameLimits | None
    preview: GameLimits | None  # The newest version, unless it is the one in production.
    live_elsewhere: list[GameLimits]  # With nothing in production: older versions that are.


@dataclass(frozen=True, slots=True)
class VersionSummary:
    version: str
    added_at: datetime
    stamp: str  # Of its limits and releases.


@dataclass(frozen=True, slots=True)
class GameStatus:
    id: str
    name: str
    paused: bool
    newest_version: str
    currencies: list[CurrencyStatus]
    versions: list[VersionSummary]  # The latest to arrive comes first.
    stamp: str  # Of its versions, and which is in production in each currency.
    pause_stamp: str


def newest_games(tx: Transaction) -> list[Game]:
    """Each game as its newest version has it, in the lobby's order."""
    newest = (tx.rules(version).game for version in version_store.newest_of_each(tx.db))
    return sorted(newest, key=tx.catalogue.place)


def every_game(tx: Transaction) -> list[GameStatus]:
    return [status(tx, game.id) for game in newest_games(tx)]


def status(tx: Transaction, game_id: str) -> GameStatus:
    newest = tx.catalogue.version_of(tx.db, game_id)
    limits = game_limits.all_of(tx, game_id)
    live = {each.currency: each for each in limits if each.in_production}
    older = {each.version for each in live.values()} - {newest.version}
    waiting = [each for each in limits if each.version in older and each.currency not in live]
    currencies = [
        CurrencyStatus(
            each.currency,
            live.get(each.currency),
            None if each.in_production else each,
            [other for other in reversed(waiting) if other.currency == each.currency],
        )
        for each in limits
        if each.version == newest.version
    ]
    currencies.sort(key=_fun_first)
    versions = versions_of(tx, game_id)
    released = [(each.currency, each.production and each.production.version) for each in currencies]
    stamp = stamp_of(newest.version, [each.version for each in versions], released)
    pause = _pause(tx, game_id)
    game = game_id, newest.game.name, pause is not None, newest.version
    return GameStatus(*game, currencies, versions, stamp, stamp_of(game_id, pause))


def _fun_first(each: CurrencyStatus | GameLimits) -> tuple[bool, str]:
    return each.currency != FUN.code, each.currency


def versions_of(tx: Transaction, game_id: str) -> list[VersionSummary]:
    limits, lines = game_limits.all_of(tx, game_id), []
    for version, added_at in version_store.kept(tx.db, game_id):
        own = [each for each in limits if each.version == version]
        own.sort(key=lambda each: each.currency)
        state = [(each.currency, each.limits, each.reviewed_by, each.in_production) for each in own]
        lines.append(VersionSummary(version, added_at, stamp_of(version, state)))
    return lines


def _pause(tx: Transaction, game_id: str) -> int | None:
    """The pause in force, by its line in the log, so that Resume cannot end a later one."""
    if not tx.db.scalar(select(games.c.paused).filter_by(id=game_id)):
        return None
    return audit_log.latest(tx.db, f"games/{game_id}").get("pause", 0)


def to_compare_with(tx: Transaction, rules: RuleFile) -> dict[str, list[str]]:
    """The other versions in production, with their currencies; failing those, the one before."""
    others: dict[str, list[str]] = {}
    for each in sorted(game_limits.all_of(tx, rules.game.id), key=_fun_first):
        if each.in_production and each.version != rules.version:
            others.setdefault(each.version, []).append(each.currency)
    history = [version for version, _ in version_store.kept(tx.db, rules.game.id)]
    earlier = history[history.index(rules.version) + 1 :] if rules.version in history else []
    return others or {before: [] for before in earlier[:1]}


def release(tx: Transaction, limits: GameLimits) -> Stranded | None:
    if limits.in_production:
        return None
    tx.check_stamp(limits.stamp, "these limits, or those in production,")
    if not limits.reviewed_by:
        named = f"the {limits.currency} limits of version {short(limits.version)}"
        why = "are wider than some reviewed since" if limits.review_lapsed else "are not reviewed"
        raise Refusal("not-reviewed", f"{named} {why}; save them as reviewed first")
    return put_in_production(tx, limits.game, limits.currency, limits.version)


def withdraw(tx: Transaction, game_id: str, currency: str) -> Stranded | None:
    """Its stamp is that of the limits in production."""
    code = game_limits.find(tx, game_id, currency).currency
    if live := game_limits.live_in(tx, game_id, code):
        tx.check_stamp(live.stamp, "what is in production")
    return put_in_production(tx, game_id, code, None)


def put_in_production(
    tx: Transaction, game_id: str, code: str, version: str | None
) -> Stranded | None:
    key = {"game_id": game_id, "currency": code}
    before = tx.db.scalar(select(releases.c.rule_version).filter_by(**key))
    if before == version:
        return None
    after = tx.catalogue.in_preview(tx.db, game_id, code, version).rules.game if version else None
    stranded = stranded_by(tx, game_id, code, after)
    tx.db.execute(delete(releases).filter_by(**key))
    if version:
        tx.db.execute(insert(releases).values(**key, rule_version=version))
    change = Change(f"Version in {code}", before and short(before), version and short(version))
    action = "release" if version else "withdraw"
    tx.record(action, f"games/{game_id}", change, *for_the_log(stranded))
    return stranded


def set_paused(tx: Transaction, game_id: str, paused: bool) -> None:
    """In every currency. Preview goes on, since that is where a fault is looked into."""
    before = status(tx, game_id)
    if before.paused != paused:
        tx.check_stamp(before.pause_stamp, "the pause")
        tx.db.execute(update(games).filter_by(id=game_id).values(paused=paused))
        states = ("running", "paused") if paused else ("paused", "running")
        tx.record("pause" if paused else "resume", f"games/{game_id}", Change("Game", *states))
