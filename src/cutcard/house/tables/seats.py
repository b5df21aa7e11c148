"""All that a deal or an action needs of a player's affairs, each read in one statement."""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    and_,
    bindparam,
    exists,
    insert,
    select,
)

from cutcard.house.money import wallets
from cutcard.house.money.ledger import Account, Wallet
from cutcard.house.players.player_store import Player
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import accounts, loss_limits, players, rounds, shoes, tables
from cutcard.house.tables.round_store import StoredRound, no_such_round, played, stored_round
from cutcard.house.tables.shoes import SHOE_COLUMNS, Shoe, shoe_of


def _shares_with_wallet(
    table: FromClause, names: str = "player_id currency mode"
) -> ColumnElement[bool]:
    return and_(*(table.c[name] == accounts.c[name] for name in names.split()))


_house = accounts.alias("house")
_SEAT = (
    select(
        accounts.c.id.label("account_id"),
        accounts.c.balance_minor,
        players.c.next_server_seed,
        *SHOE_COLUMNS,
        select(_house.c.id)
        .filter_by(kind=Account.TABLES.value, player_id=None)
        .where(_shares_with_wallet(_house, "currency mode"))
        .label("tables_account_id"),
        exists()
        .where(_shares_with_wallet(loss_limits, "player_id currency"))
        .label("has_loss_limit"),
    )
    .join_from(accounts, players)
    .where(accounts.c.kind == Account.WALLET.value, accounts.c.player_id == bindparam("player_id"))
)
IN_A_ROUND = Prepared(
    _SEAT.add_columns(played)
    .join(played, _shares_with_wallet(played))
    .join(shoes, shoes.c.id == played.c.shoe_id)
    .where(played.c.id == bindparam("round_id"))
)
BEFORE_A_ROUND = Prepared(
    _SEAT.add_columns(
        tables.c.id.label("table_id"),
        select(rounds.c.id).filter_by(table_id=tables.c.id, finished_at=None).label("open_round"),
    )
    .join(tables, _shares_with_wallet(tables) & (tables.c.game_id == bindparam("game_id")))
    .outerjoin(shoes, (shoes.c.table_id == tables.c.id) & shoes.c.retired_at.is_(None))
    .where(accounts.c.currency == bindparam("currency"))
)


class Seat(NamedTuple):
    """A player in a round."""

    round: StoredRound
    wallet: Wallet
    shoe: Shoe
    next_server_seed: bytes
    has_loss_limit: bool


class Place(NamedTuple):
    """A player at a table, before the deal."""

    table_id: int
    open_round_id: str | None
    wallet: Wallet
    shoe: Shoe | None
    next_server_seed: bytes
    has_loss_limit: bool


def find(db: Connection, player_id: int, round_id: str) -> Seat:
    row = IN_A_ROUND.first(db, player_id=player_id, round_id=round_id)
    if row is None:
        raise no_such_round(round_id)
    wallet = _wallet(row, player_id, row.currency, row.mode)
    return Seat(stored_round(row), wallet, shoe_of(row), row.next_server_seed, row.has_loss_limit)


def take_place(db: Connection, player: Player, currency: str, game_id: str) -> Place:
    """On a first visit this opens the player's table, and their wallet if need be."""
    table = {"player_id": player.id, "currency": currency, "game_id": game_id}
    if (row := BEFORE_A_ROUND.first(db, **table)) is None:
        wallets.opened(db, player, currency)
        db.execute(insert(tables), {**table, "mode": player.mode})
        row = BEFORE_A_ROUND.first(db, **table)
    wallet = _wallet(row, player.id, currency, player.mode)
    shoe = shoe_of(row) if row.shoe_number else None
    return Place(
        row.table_id, row.open_round, wallet, shoe, row.next_server_seed, row.has_loss_limit
    )


def _wallet(row: Any, player_id: int, currency: str, mode: str) -> Wallet:
    return Wallet(
        row.account_id, player_id, currency, mode, row.balance_minor, row.tables_account_id
    )
