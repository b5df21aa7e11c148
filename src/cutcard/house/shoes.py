"""A player's shoe at a table: its seeds, and how far into it the dealer is."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds
from cutcard.house import players
from cutcard.house.ledger import Wallet
from cutcard.house.prepared import Prepared, given
from cutcard.house.schema import now, shoes
from cutcard.rules.game import Game
from cutcard.rules.rule_file import RuleFile

_LIVE = Prepared(
    select(shoes).filter_by(**given("player_id", "game_id", "currency", "mode"), retired_at=None)
)
_FIND = Prepared(select(shoes).filter_by(**given("id")))
_ADD = Prepared(insert(shoes).returning(*shoes.columns))
_CHANGE = Prepared(update(shoes).filter_by(id=bindparam("shoe_id")))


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
    if live := _LIVE.first(db, **table):
        if (live.rule_version, live.shuffle_version) == (rules.version, SHUFFLE_VERSION):
            return _shoe(live)
        retire(db, live.id)
    fresh = _ADD.first(
        db,
        **table,
        rule_version=rules.version,
        server_seed=players.take_server_seed(db, wallet.player_id),
        client_seed=client_seed,
        shuffle_version=SHUFFLE_VERSION,
        cards_dealt=0,
        rounds_dealt=0,
        created_at=now(),
    )
    return _shoe(fresh)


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
    return _shoe(_FIND.first(db, id=shoe_id))


def retire(db: Connection, shoe_id: int) -> None:
    db.execute(update(shoes).filter_by(id=shoe_id).values(retired_at=now()))


def discard_round(db: Connection, shoe: Shoe, game: Game, cards_used: int) -> Shoe:
    """Moves past a finished round, and retires the shoe if the cut card came out in it."""
    cards_dealt, rounds_dealt = shoe.cards_dealt + cards_used, shoe.rounds_dealt + 1
    retired = cards_dealt >= game.cut_card
    _CHANGE.run(
        db,
        shoe_id=shoe.id,
        cards_dealt=cards_dealt,
        rounds_dealt=rounds_dealt,
        retired_at=now() if retired else None,
    )
    return Shoe(shoe.id, shoe.seeds, cards_dealt, rounds_dealt, retired)


def _shoe(row: Any) -> Shoe:
    seeds = Seeds(row.server_seed, row.client_seed)
    return Shoe(row.id, seeds, row.cards_dealt, row.rounds_dealt, row.retired_at is not None)
