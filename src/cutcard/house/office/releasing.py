"""What goes to production, and what comes out of it. A round in play is never touched."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from cutcard.house.audit_log import Change
from cutcard.house.office import limit_book
from cutcard.house.office.desk import Desk, short
from cutcard.house.office.limit_book import GameLimits
from cutcard.house.schema import games, releases, rule_versions
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN
from cutcard.rules.rule_file import RuleFile


@dataclass(frozen=True, slots=True)
class CurrencyStanding:
    currency: str
    production: GameLimits | None
    preview: GameLimits | None  # The newest version, unless it is the one in production.


@dataclass(frozen=True, slots=True)
class VersionLine:
    version: str
    added_at: datetime


@dataclass(frozen=True, slots=True)
class GameStanding:
    id: str
    name: str
    paused: bool
    newest_version: str
    currencies: list[CurrencyStanding]
    versions: list[VersionLine]  # The latest to arrive comes first.


def every_game(desk: Desk) -> list[GameStanding]:
    versions = desk.db.scalars(select(games.c.newest_version)).all()
    newest = (desk.catalogue.pinned(desk.db, version).game for version in versions)
    return [standing(desk, game.id) for game in sorted(newest, key=desk.catalogue.place)]


def standing(desk: Desk, game_id: str) -> GameStanding:
    newest = desk.catalogue.version_of(desk.db, game_id)
    limits = limit_book.all_of(desk, game_id)
    live = {each.currency: each for each in limits if each.in_production}
    currencies = [
        CurrencyStanding(
            each.currency, live.get(each.currency), None if each.in_production else each
        )
        for each in limits
        if each.version == newest.version
    ]
    currencies.sort(key=lambda each: (each.currency != FUN.code, each.currency))
    stored = select(rule_versions.c.version, rule_versions.c.created_at).filter_by(game_id=game_id)
    rows = desk.db.execute(stored.order_by(rule_versions.c.created_at.desc()))
    versions = [VersionLine(*row) for row in rows]
    paused = bool(desk.db.scalar(select(games.c.paused).filter_by(id=game_id)))
    return GameStanding(game_id, newest.game.name, paused, newest.version, currencies, versions)


def to_compare_with(desk: Desk, rules: RuleFile) -> dict[str, list[str]]:
    """The other versions in production, with their currencies; failing those, the one before."""
    game = standing(desk, rules.game.id)
    others: dict[str, list[str]] = {}
    for each in game.currencies:
        if each.production and each.production.version != rules.version:
            others.setdefault(each.production.version, []).append(each.currency)
    history = [line.version for line in game.versions]
    return others or {before: [] for before in history[history.index(rules.version) + 1 :][:1]}


def release(desk: Desk, limits: GameLimits) -> None:
    if not (limits.reviewed_by or limits.in_production):
        raise Refusal(
            "not-reviewed",
            f"the {limits.currency} limits of version {short(limits.version)} have not been "
            "reviewed; save them as reviewed first",
        )
    put_in_production(desk, limits.game, limits.currency, limits.version)


def withdraw(desk: Desk, game_id: str, currency: str) -> None:
    put_in_production(desk, game_id, limit_book.find(desk, game_id, currency).currency, None)


def put_in_production(desk: Desk, game_id: str, currency: str, version: str | None) -> None:
    before = in_production(desk, game_id, currency)
    if before == version:
        return
    key = {"game_id": game_id, "currency": currency}
    desk.db.execute(delete(releases).filter_by(**key))
    if version:
        desk.db.execute(insert(releases).values(**key, rule_version=version))
    change = Change(f"Version in {currency}", before and short(before), version and short(version))
    desk.record("release" if version else "withdraw", f"games/{game_id}", change)


def in_production(desk: Desk, game_id: str, currency: str) -> str | None:
    query = select(releases.c.rule_version).filter_by(game_id=game_id, currency=currency)
    version: str | None = desk.db.scalar(query)
    return version


def set_paused(desk: Desk, game_id: str, paused: bool) -> None:
    """In every currency. Preview goes on, since that is where a fault is looked into."""
    if standing(desk, game_id).paused != paused:
        desk.db.execute(update(games).filter_by(id=game_id).values(paused=paused))
        states = ("running", "paused") if paused else ("paused", "running")
        desk.record("pause" if paused else "resume", f"games/{game_id}", Change("Game", *states))
