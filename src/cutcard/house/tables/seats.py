"""All that a deal or an action needs of a player's affairs, each read in one statement."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, exists, select

from cutcard.fairness.seeds import commitment
from cutcard.house.money import wallets
from cutcard.house.money.ledger import Account, Wallet
from cutcard.house.players.player_store import Player
from cutcard.house.storage.prepared import LookUp, Prepared
from cutcard.house.storage.schema import accounts, loss_limits, players, rounds, shoes
from cutcard.house.tables.round_store import StoredRound, no_such_round, stored_round
from cutcard.house.tables.shoes import SHOE_COLUMNS, Shoe, shoe_of


def _shares_with_wallet(table: Any, *columns: str) -> ColumnElement[bool]:
    return and_(*(table.c[name] == accounts.c[name] for name in columns))


def _is_the_wallets(table: Table) -> ColumnElement[bool]:
    return _shares_with_wallet(table, "player_id", "currency", "mode")


_house = accounts.alias("house")
_WALLET_AND_SHOE = (
    select(
        accounts.c.id.label("account_id"),
        accounts.c.balance_minor,
        players.c.next_server_seed,
        *SHOE_COLUMNS,
        select(_house.c.id)
        .filter_by(kind=Account.TABLES.value, player_id=None)
        .where(_shares_with_wallet(_house, "currency", "mode"))
        .label("tables_account_id"),
        exists()
        .where(_shares_with_wallet(loss_limits, "player_id", "currency"))
        .label("has_loss_limit"),
    )
    .join_from(accounts, players)
    .where(accounts.c.kind == Account.WALLET.value, accounts.c.player_id == bindparam("player_id"))
)
_IN_A_ROUND = Prepared(
    _WALLET_AND_SHOE.add_columns(rounds)
    .join(rounds, _is_the_wallets(rounds))
    .join(shoes, shoes.c.id == rounds.c.shoe_id)
    .where(rounds.c.id == bindparam("round_id"))
)
_GAME = bindparam("game_id", type_=rounds.c.game_id.type)
_BEFORE_A_ROUND = Prepared(
    _WALLET_AND_SHOE.add_columns(
        select(rounds.c.id)
        .filter_by(game_id=_GAME, finished_at=None)
        .where(_is_the_wallets(rounds))
        .label("open_round_id")
    )
    .outerjoin(
        shoes, _is_the_wallets(shoes) & (shoes.c.game_id == _GAME) & shoes.c.retired_at.is_(None)
    )
    .where(accounts.c.currency == bindparam("currency"))
)


class Seat(NamedTuple):
    stored: StoredRound
    wallet: Wallet
    shoe: Shoe
    next_commitment: str
    has_loss_limit: bool


class Place(NamedTuple):
    """A player's, at one table."""

    wallet: Wallet
    shoe: Shoe | None
    open_round_id: str | None
    next_server_seed: bytes
    has_loss_limit: bool


def in_round(player_id: int, round_id: str) -> LookUp:
    return _IN_A_ROUND.look_up(player_id=player_id, round_id=round_id)


def before_round(player_id: int, currency: str, game_id: str) -> LookUp:
    return _BEFORE_A_ROUND.look_up(player_id=player_id, currency=currency, game_id=game_id)


def find(db: Connection, player_id: int, round_id: str) -> Seat:
    row = in_round(player_id, round_id).row(db)
    if row is None:
        raise no_such_round(round_id)
    wallet = _wallet(row, player_id, row.currency, row.mode)
    next_commitment = commitment(row.next_server_seed)
    return Seat(stored_round(row), wallet, shoe_of(row), next_commitment, row.has_loss_limit)


def take_place(db: Connection, player: Player, currency: str, game_id: str) -> Place:
    """Opens the wallet if this is its first use."""
    place = before_round(player.id, currency, game_id)
    if (row := place.row(db)) is None:
        wallets.opened(db, player, currency)
        row = place.row(db)
    wallet = _wallet(row, player.id, currency, player.mode)
    shoe = shoe_of(row) if row.shoe_number else None
    return Place(wallet, shoe, row.open_round_id, row.next_server_seed, row.has_loss_limit)


def _wallet(row: Any, player_id: int, currency: str, mode: str) -> Wallet:
    return Wallet(
        row.account_id, player_id, currency, mode, row.balance_minor, row.tables_account_id
    )
