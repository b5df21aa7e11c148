"""All that a deal or an action needs of a player's affairs, each read in one statement."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Label, bindparam, func, insert, select

from cutcard.house.money import wallets
from cutcard.house.money.booking import Bettor
from cutcard.house.money.ledger import Account, Wallet
from cutcard.house.players.player_store import Player
from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import (
    accounts,
    loss_limits,
    players,
    rounds,
    shared_tables,
    shoes,
    tables,
)
from cutcard.house.tables.round_store import StoredRound, no_such_round, played, stored_round
from cutcard.house.tables.shoes import SHOE_COLUMNS, Shoe, shoe_of


def wallet_columns(
    player_id: ColumnElement[int], currency: ColumnElement[str], mode: ColumnElement[str]
) -> list[Label[Any]]:
    """Not a join: until PostgreSQL has statistics, it would begin that by reading every wallet."""
    of_the_kind = {"currency": currency, "mode": mode}
    own = {"player_id": player_id, "kind": Account.WALLET.value, **of_the_kind}
    houses = {"player_id": None, "kind": Account.TABLES.value, **of_the_kind}
    limit = select(loss_limits.c.player_id).filter_by(player_id=player_id, currency=currency)
    return [
        select(accounts.c.id).filter_by(**own).label("account_id"),
        select(accounts.c.balance_minor).filter_by(**own).label("balance_minor"),
        select(accounts.c.id).filter_by(**houses).label("tables_account_id"),
        limit.scalar_subquery().is_not(None).label("has_loss_limit"),
    ]


_PARTS = (
    select(*wallet_columns(*played.c["player_id", "currency", "mode"]), played, *SHOE_COLUMNS)
    .add_columns(players.c.site_id)
    .join_from(played, shoes, shoes.c.id == played.c.shoe_id)
    .join(players, players.c.id == played.c.player_id)
)
_IS_THE_ROUND = played.c.id == bindparam("round_id")
IN_A_ROUND = Prepared(
    _PARTS.add_columns(
        shared_tables.c.link,
        func.coalesce(shared_tables.c.next_server_seed, players.c.next_server_seed).label("seed"),
    )
    .outerjoin(shared_tables, shared_tables.c.table_id == played.c.table_id)
    .where(_IS_THE_ROUND, played.c.player_id == bindparam("player_id"))
)
_EVERYONE = Prepared(_PARTS.where(_IS_THE_ROUND).order_by(played.c.number))
_latest = select(shared_tables.c.last_round_id).filter_by(**given("table_id")).scalar_subquery()
IN_THE_LATEST_ROUND = Prepared(_PARTS.where(played.c.id == _latest).order_by(played.c.number))
BEFORE_A_ROUND = Prepared(
    select(
        *wallet_columns(*tables.c["player_id", "currency", "mode"]),
        *SHOE_COLUMNS,
        players.c.next_server_seed,
        tables.c.id.label("table_id"),
        select(rounds.c.id).filter_by(table_id=tables.c.id, finished_at=None).label("open_round"),
    )
    .select_from(tables)
    .filter_by(**given("player_id", "currency", "game_id"))
    .join(players, players.c.id == tables.c.player_id)
    .outerjoin(shoes, (shoes.c.table_id == tables.c.id) & shoes.c.retired_at.is_(None))
)


class Dealt(NamedTuple):
    """A round, with its shoe and all who have money in it."""

    round: StoredRound
    shoe: Shoe
    bettors: tuple[Bettor, ...]


class Seat(NamedTuple):
    """A player in a round."""

    round: StoredRound
    shoe: Shoe
    bettor: Bettor
    next_server_seed: bytes  # The player's own or, at a shared table, the table's.
    link: str | None = None  # Of a shared table.

    def after(self, dealt: Dealt) -> "Seat":
        own = next(each for each in dealt.bettors if each.number == self.bettor.number)
        return self._replace(round=dealt.round, shoe=dealt.shoe, bettor=own)


class Place(NamedTuple):
    """A player at their private table, before the deal."""

    table_id: int
    open_round_id: str | None
    bettor: Bettor
    shoe: Shoe | None
    next_server_seed: bytes


def find(db: Connection, player_id: int, round_id: str) -> Seat:
    row = IN_A_ROUND.first(db, player_id=player_id, round_id=round_id)
    if row is None:
        raise no_such_round(round_id)
    return Seat(stored_round(row), shoe_of(row), _bettor(row), row.seed, row.link)


def everyone_in(db: Connection, round_id: str) -> Dealt:
    return _dealt(_EVERYONE.run(db, round_id=round_id))


def latest_at(db: Connection, table_id: int) -> Dealt | None:
    """A shared table's latest round."""
    rows = IN_THE_LATEST_ROUND.run(db, table_id=table_id)
    return _dealt(rows) if rows else None


def _dealt(rows: list[Any]) -> Dealt:
    return Dealt(stored_round(rows[0]), shoe_of(rows[0]), tuple(map(_bettor, rows)))


def take_place(db: Connection, player: Player, currency: str, game_id: str) -> Place:
    """On a first visit this opens the player's table, and their wallet if need be."""
    table = {"player_id": player.id, "currency": currency, "game_id": game_id}
    if (row := BEFORE_A_ROUND.first(db, **table)) is None:
        wallets.opened(db, player, currency)
        db.execute(insert(tables), {**table, "mode": player.mode})
        row = BEFORE_A_ROUND.first(db, **table)
    wallet = wallet_of(row, player.id, currency, player.mode)
    bettor = Bettor(wallet, row.has_loss_limit, site_id=player.site)
    shoe = shoe_of(row) if row.shoe_number else None
    return Place(row.table_id, row.open_round, bettor, shoe, row.next_server_seed)


def wallet_of(row: Any, player_id: int, currency: str, mode: str) -> Wallet:
    """From a row with `wallet_columns`."""
    return Wallet(
        row.account_id, player_id, currency, mode, row.balance_minor, row.tables_account_id
    )


def _bettor(row: Any) -> Bettor:
    wallet = wallet_of(row, row.player_id, row.currency, row.mode)
    chip = row.chip_grant_id, row.chip_seat
    return Bettor(wallet, row.has_loss_limit, row.number, *chip, row.site_id)
