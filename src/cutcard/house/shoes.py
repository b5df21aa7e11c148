"""A player's shoe at a table: its seeds, and how far into it the dealer is."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds
from cutcard.house import players
from cutcard.house.ledger import Wallet
from cutcard.house.schema import now, shoes
from cutcard.rules.game import Game
from cutcard.rules.rule_file import RuleFile


@dataclass(frozen=True, slots=True)
class Shoe:
    id: int
    seeds: Seeds
    cards_dealt: int
    rounds_dealt: int
    retired: bool

    @property
    def shown_seed(self) -> str | None:
        """The server seed, once no card will come from it again."""
        return self.seeds.server.hex() if self.retired else None


def table_of(wallet: Wallet, game_id: str) -> dict[str, Any]:
    """The columns that name a table. It has one live shoe, and at most one open round."""
    return {
        "player_id": wallet.player_id,
        "game_id": game_id,
        "currency": wallet.currency,
        "mode": wallet.mode,
    }


def for_next_round(db: Connection, wallet: Wallet, rules: RuleFile, client_seed: str) -> Shoe:
    """The shoe in use at this table, or a new one if it is finished or was made for other rules."""
    table = table_of(wallet, rules.game.id)
    if live := db.execute(select(shoes).filter_by(**table, retired_at=None)).one_or_none():
        if (live.rule_version, live.shuffle_version) == (rules.version, SHUFFLE_VERSION):
            return _shoe(live)
        retire(db, live.id)
    fresh = insert(shoes).values(
        **table,
        rule_version=rules.version,
        server_seed=players.take_server_seed(db, wallet.player_id),
        client_seed=client_seed,
        shuffle_version=SHUFFLE_VERSION,
        cards_dealt=0,
        rounds_dealt=0,
    )
    return _shoe(db.execute(fresh.returning(shoes)).one())


def cards_dealt(db: Connection, player_id: int, currency: str, rules: RuleFile) -> int:
    """How far into the shoe the next round at this table starts."""
    live = select(shoes.c.cards_dealt).filter_by(
        player_id=player_id,
        game_id=rules.game.id,
        currency=currency,
        rule_version=rules.version,
        retired_at=None,
    )
    return db.scalar(live) or 0


def find(db: Connection, shoe_id: int) -> Shoe:
    return _shoe(db.execute(select(shoes).filter_by(id=shoe_id)).one())


def retire(db: Connection, shoe_id: int) -> None:
    db.execute(update(shoes).filter_by(id=shoe_id).values(retired_at=now()))


def discard_round(db: Connection, shoe: Shoe, game: Game, cards_used: int) -> Shoe:
    """Moves past a finished round, and retires the shoe if the cut card came out in it."""
    cards_dealt = shoe.cards_dealt + cards_used
    moved = update(shoes).values(
        cards_dealt=cards_dealt,
        rounds_dealt=shoe.rounds_dealt + 1,
        retired_at=now() if cards_dealt >= game.cut_card else None,
    )
    return _shoe(db.execute(moved.filter_by(id=shoe.id).returning(shoes)).one())


def _shoe(row: Row[*tuple[Any, ...]]) -> Shoe:
    seeds = Seeds(row.server_seed, row.client_seed)
    return Shoe(row.id, seeds, row.cards_dealt, row.rounds_dealt, row.retired_at is not None)
