"""All that a deal or an action needs of a player's affairs, each read in one statement."""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    and_,
    bindparam,
    exists,
    func,
    insert,
    select,
)

from cutcard.house.money import wallets
from cutcard.house.money.booking import Bettor
from cutcard.house.money.ledger import Account, Wallet
from cutcard.house.players.player_store import Player
from cutcard.house.storage.prepared import Prepared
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


def _shares_with_wallet(
    table: FromClause, names: str = "player_id currency mode"
) -> ColumnElement[bool]:
    return and_(*(table.c[name] == accounts.c[name] for name in names.split()))


_house = accounts.alias("house")
WALLETS = (
    select(
        accounts.c.id.label("account_id"),
        accounts.c.balance_minor,
        select(_house.c.id)
        .filter_by(kind=Account.TABLES.value, player_id=None)
        .where(_shares_with_wallet(_house, "currency mode"))
        .label("tables_account_id"),
        exists()
        .where(_shares_with_wallet(loss_limits, "player_id currency"))
        .label("has_loss_limit"),
    )
    .join_from(accounts, players)
    .where(accounts.c.kind == Account.WALLET.value)
)
_IS_OWN = accounts.c.player_id == bindparam("player_id")
_IN_A_ROUND = (
    WALLETS.add_columns(
        played,
        *SHOE_COLUMNS,
        shared_tables.c.link,
        func.coalesce(shared_tables.c.next_server_seed, players.c.next_server_seed).label("seed"),
    )
    .join(played, _shares_with_wallet(played))
    .join(shoes, shoes.c.id == played.c.shoe_id)
    .outerjoin(shared_tables, shared_tables.c.table_id == played.c.table_id)
    .where(played.c.id == bindparam("round_id"))
)
IN_A_ROUND = Prepared(_IN_A_ROUND.where(_IS_OWN))
_EVERYONE = Prepared(_IN_A_ROUND.order_by(played.c.number))
BEFORE_A_ROUND = Prepared(
    WALLETS.add_columns(
        *SHOE_COLUMNS,
        players.c.next_server_seed,
        tables.c.id.label("table_id"),
        select(rounds.c.id).filter_by(table_id=tables.c.id, finished_at=None).label("open_round"),
    )
    .join(tables, _shares_with_wallet(tables) & (tables.c.game_id == bindparam("game_id")))
    .outerjoin(shoes, (shoes.c.table_id == tables.c.id) & shoes.c.retired_at.is_(None))
    .where(_IS_OWN, accounts.c.currency == bindparam("currency"))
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
    rows = _EVERYONE.run(db, round_id=round_id)
    return Dealt(stored_round(rows[0]), shoe_of(rows[0]), tuple(map(_bettor, rows)))


def take_place(db: Connection, player: Player, currency: str, game_id: str) -> Place:
    """On a first visit this opens the player's table, and their wallet if need be."""
    table = {"player_id": player.id, "currency": currency, "game_id": game_id}
    if (row := BEFORE_A_ROUND.first(db, **table)) is None:
        wallets.opened(db, player, currency)
        db.execute(insert(tables), {**table, "mode": player.mode})
        row = BEFORE_A_ROUND.first(db, **table)
    bettor = Bettor(wallet_of(row, player.id, currency, player.mode), row.has_loss_limit)
    shoe = shoe_of(row) if row.shoe_number else None
    return Place(row.table_id, row.open_round, bettor, shoe, row.next_server_seed)


def wallet_of(row: Any, player_id: int, currency: str, mode: str) -> Wallet:
    """From a row of `WALLETS`."""
    return Wallet(
        row.account_id, player_id, currency, mode, row.balance_minor, row.tables_account_id
    )


def _bettor(row: Any) -> Bettor:
    wallet = wallet_of(row, row.player_id, row.currency, row.mode)
    return Bettor(wallet, row.has_loss_limit, row.number, row.chip_grant_id, row.chip_seat)
