"""A round with its shoe and its wallet, read in one statement: every action needs them all."""

from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, select

from cutcard.fairness.seeds import Seeds, commitment
from cutcard.house.ledger import Account, Wallet
from cutcard.house.prepared import Prepared
from cutcard.house.round_store import StoredRound, no_such_round, stored_round
from cutcard.house.schema import accounts, players, rounds, shoes
from cutcard.house.shoes import Shoe

_ITS_WALLET = and_(
    accounts.c.kind == Account.WALLET.value,
    *(accounts.c[name] == rounds.c[name] for name in ("player_id", "currency", "mode")),
)
_FIND = Prepared(
    select(
        rounds,
        shoes.c.server_seed,
        shoes.c.client_seed,
        shoes.c.cards_dealt.label("shoe_cards_dealt"),
        shoes.c.rounds_dealt,
        shoes.c.retired_at,
        accounts.c.id.label("account_id"),
        accounts.c.balance_minor,
        players.c.next_server_seed,
    )
    .join_from(rounds, shoes)
    .join(accounts, _ITS_WALLET)
    .join(players, players.c.id == rounds.c.player_id)
    .where(rounds.c.id == bindparam("round_id"), rounds.c.player_id == bindparam("player_id"))
)


class Seat(NamedTuple):
    stored: StoredRound
    wallet: Wallet
    shoe: Shoe
    next_commitment: str


def find(db: Connection, player_id: int, round_id: str) -> Seat:
    row = _FIND.first(db, player_id=player_id, round_id=round_id)
    if row is None:
        raise no_such_round(round_id)
    seeds, retired = Seeds(row.server_seed, row.client_seed), row.retired_at is not None
    return Seat(
        stored_round(row),
        Wallet(row.account_id, player_id, row.currency, row.mode, row.balance_minor),
        Shoe(row.shoe_id, seeds, row.shoe_cards_dealt, row.rounds_dealt, retired),
        commitment(row.next_server_seed),
    )
