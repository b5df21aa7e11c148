"""The games on offer in each currency, and the stored versions of their rules."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from threading import Lock
from typing import Any, Self

from cachetools import LRUCache, cachedmethod
from sqlalchemy import Connection, and_, bindparam, select

from cutcard.house.games import version_store
from cutcard.house.games.limit_sheets import bound_by, stored_sheet
from cutcard.house.games.limits import check_playable
from cutcard.house.money.ledger import Mode, wallets_of
from cutcard.house.players.player_store import Player
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import currencies, games, releases, rule_versions, table_limits
from cutcard.rules.errors import Refusal, RuleError, quoted
from cutcard.rules.files.rule_file import SHIPPED, RuleFile, rule_files_in, shipped_games
from cutcard.rules.game import Game
from cutcard.rules.money import FUN, Currency

_ITS_LIMITS = and_(
    table_limits.c.rule_version == releases.c.rule_version,
    table_limits.c.currency == releases.c.currency,
)
_RELEASED = (
    select(games.c.paused, releases.c.rule_version, table_limits.c.sheet_id)
    .select_from(releases.join(games).join(table_limits, _ITS_LIMITS))
    .where(releases.c.currency == bindparam("currency"))
)
_TABLES = Prepared(_RELEASED)
TABLE = Prepared(_RELEASED.where(releases.c.game_id == bindparam("game_id")))
_MOST_REMEMBERED = 1024


def read_games(directories: Iterable[Path] = ()) -> list[RuleFile]:
    """The shipped games, and the user's own, which take the place of any with the same id."""
    return list((_read_from([SHIPPED]) | _read_from(directories)).values())


def _read_from(directories: Iterable[Path]) -> dict[str, RuleFile]:
    files: dict[str, RuleFile] = {}
    for directory in directories:
        paths = rule_files_in(directory)
        if not paths:
            raise RuleError(f"{directory}: there are no rule files here; their names end in .toml")
        for path in paths:
            file = RuleFile.read(path)
            if file.game.id in files:
                raise RuleError(
                    f"{path}: id: there is already a game called {file.game.id}; "
                    "rename the file, or give it an id of its own"
                )
            check_playable(file.game, path)
            files[file.game.id] = file
    return files


@dataclass(frozen=True, slots=True)
class Table:
    rules: RuleFile  # With the limits of its currency.
    sheet_id: int | None = None
    paused: bool = False

    def to_deal(self, version: str | None) -> Self:
        """Unless it is paused, or is not the version that the player expects."""
        if self.paused:
            raise Refusal("game-paused", "this game is paused for now; try another table")
        if version not in (None, self.rules.version):
            raise Refusal("rules-changed", "this game's rules have changed; load them again")
        return self


class Catalogue:
    """It remembers only what never changes, so an operator's change reaches every worker."""

    def __init__(self, files: Iterable[RuleFile]) -> None:
        self.files = {file.game.id: file for file in files}
        self._on_file = {file.version: file for file in self.files.values()}
        self._currencies = {FUN.code: FUN}
        self._parsed: LRUCache[Hashable, RuleFile] = LRUCache(_MOST_REMEMBERED)
        self._lock = Lock()

    @cachedmethod(attrgetter("_parsed"), lambda _, db, *key: key, attrgetter("_lock"))
    def bound(self, db: Connection, version: str, sheet_id: int | None, /) -> RuleFile:
        """A version of a game under a sheet of limits or, with none, as it was written."""
        if sheet_id is not None:
            return bound_by(self.pinned(db, version), stored_sheet(db, sheet_id))
        if version in self._on_file:
            return self._on_file[version]
        row = db.execute(select(rule_versions).filter_by(version=version)).one()
        return RuleFile.parse(row.source, row.file_name)

    def pinned(self, db: Connection, version: str) -> RuleFile:
        return self.bound(db, version, None)

    def place(self, game: Game) -> tuple[int, str]:
        """For sorting: the shipped games, then the user's files, and then those uploaded."""
        return [*shipped_games(), *self.files, game.id].index(game.id), game.id

    def released(self, db: Connection, currency: str) -> dict[str, Table]:
        rows = _TABLES.run(db, currency=currency)
        tables = [self._table(db, row, row.paused) for row in rows]
        tables.sort(key=lambda table: self.place(table.rules.game))
        return {table.rules.game.id: table for table in tables}

    def table_for(
        self, db: Connection, player: Player, game_id: str, currency: Currency, version: str | None
    ) -> Table:
        """What the player's next round is dealt under. Another mode's game is as if it were not."""
        if player.mode is Mode.PREVIEW:
            return self.in_preview(db, game_id, currency.code, version)
        if player.mode is Mode.LAB:
            if draft := version_store.lab_version(db, player.id, game_id):
                return Table(self.pinned(db, draft))
            raise no_such_game(game_id)
        return self.in_production(db, game_id, currency.code).to_deal(version)

    def in_production(self, db: Connection, game_id: str, currency: str) -> Table:
        row = TABLE.first(db, currency=currency, game_id=game_id)
        if row is None:
            raise no_such_game(game_id)
        return self._table(db, row, row.paused)

    def in_preview(self, db: Connection, game_id: str, currency: str, version: str | None) -> Table:
        """Any version that has limits in the currency; the newest, unless one is named."""
        version = self.version_of(db, game_id, version).version
        key = {"rule_version": version, "currency": currency}
        row = db.execute(select(table_limits).filter_by(**key)).one_or_none()
        if row is None:
            if version_store.is_discarded(db, version):
                raise Refusal("no-such-version", f"this version of {game_id} has been discarded")
            sentence = f"this version of {game_id} has not been opened in {quoted(currency)}"
            raise Refusal("no-such-currency", sentence)
        return self._table(db, row)

    def version_of(self, db: Connection, game_id: str, version: str | None = None) -> RuleFile:
        """The newest, unless one is named. A discarded one is found only by name."""
        if version and version_store.has(db, game_id, version):
            return self.pinned(db, version)
        newest = version_store.newest_of(db, game_id)
        if newest is None:
            raise no_such_game(game_id)
        if version:
            raise Refusal("no-such-version", f"{game_id} has no version {quoted(version)}")
        return self.pinned(db, newest)

    def _table(self, db: Connection, row: Any, paused: bool = False) -> Table:
        return Table(self.bound(db, row.rule_version, row.sheet_id), row.sheet_id, paused)

    def currency(self, db: Connection, code: str) -> Currency:
        """Any that an operator has opened."""
        if code not in self._currencies:
            row = db.execute(select(currencies).filter_by(code=code)).one_or_none()
            if row is None:
                raise _no_such_currency(code)
            self._currencies[code] = Currency(row.code, row.decimals, row.name)
        return self._currencies[code]

    @contextmanager
    def amounts_in(self, db: Connection, code: str) -> Iterator[None]:
        """Writes the amounts of any refusal in this currency."""
        try:
            yield
        except Refusal as refusal:
            raise refusal.written_by(self.currency(db, code).write) from None

    def currencies_for(self, db: Connection, player: Player | None) -> list[Currency]:
        """Those with a game in production, and any other that the player has a wallet in."""
        code = currencies.c.code
        query = select(code).order_by(code != FUN.code, code)
        if player and player.mode is Mode.LAB:
            return [FUN]
        if player is None or player.mode is Mode.PRODUCTION:
            held = [FUN.code, *(wallets_of(db, player.id) if player else ())]
            query = query.where(code.in_(held) | code.in_(select(releases.c.currency)))
        return [self.currency(db, found) for found in db.scalars(query).all()]

    def currency_for(self, db: Connection, player: Player | None, code: str) -> Currency:
        if code.upper() == FUN.code:
            return FUN
        for currency in self.currencies_for(db, player):
            if currency.code == code.upper():
                return currency
        raise _no_such_currency(code)


def no_such_game(game_id: str) -> Refusal:
    return Refusal("no-such-game", f"there is no game {quoted(game_id)} here")


def _no_such_currency(code: str) -> Refusal:
    return Refusal("no-such-currency", f"no game is open in {quoted(code)} here")
