"""A table's shoe: its seeds, and how far into it the dealer is."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import now, shoes, tables
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game

# Under names that a round's columns do not have.
SHOE_COLUMNS = (
    shoes.c.id.label("shoe_number"),
    shoes.c.rule_version.label("shoe_rule_version"),
    shoes.c.cards_dealt.label("shoe_cards_dealt"),
    *shoes.c["server_seed", "client_seed", "shuffle_version", "rounds_dealt", "retired_at"],
)

_FIND = Prepared(select(*SHOE_COLUMNS).where(shoes.c.id == bindparam("shoe_id")))
_ADD = Prepared(insert(shoes).returning(*SHOE_COLUMNS))
_CHANGE = Prepared(update(shoes).filter_by(id=bindparam("shoe_id")))


@dataclass(frozen=True, slots=True)
class Shoe:
    id: int
    seeds: Seeds
    cards_dealt: int
    rounds_dealt: int
    retired: bool
    rule_version: str
    shuffle_version: int

    def was_made_for(self, rules: RuleFile) -> bool:
        """Not if it is part dealt at a table whose cut card has since been taken away."""
        is_same = (self.rule_version, self.shuffle_version) == (rules.version, SHUFFLE_VERSION)
        return is_same and self.cards_dealt < rules.game.cut_card

    @property
    def shown_seed(self) -> str | None:
        """The server seed, once no card will come from it again."""
        return self.seeds.server.hex() if self.retired else None


def to_deal_from(
    db: Connection, table_id: int, in_use: Shoe | None, rules: RuleFile, seeds: Seeds
) -> Shoe:
    """The one in use if it will do. Otherwise a fresh one, which has dealt no round, from these."""
    if in_use and in_use.was_made_for(rules):
        return in_use
    if in_use:
        retire(db, in_use.id)
    fresh = _ADD.first(
        db,
        table_id=table_id,
        rule_version=rules.version,
        server_seed=seeds.server,
        client_seed=seeds.client,
        shuffle_version=SHUFFLE_VERSION,
        cards_dealt=0,
        rounds_dealt=0,
        created_at=now(),
    )
    return shoe_of(fresh)


def live(db: Connection, player_id: int, currency: str, game_id: str) -> Shoe | None:
    table = select(tables.c.id).filter_by(player_id=player_id, currency=currency, game_id=game_id)
    query = select(*SHOE_COLUMNS).filter_by(table_id=table.scalar_subquery(), retired_at=None)
    row = db.execute(query).one_or_none()
    return shoe_of(row) if row else None


def find(db: Connection, shoe_id: int) -> Shoe:
    return shoe_of(_FIND.first(db, shoe_id=shoe_id))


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
    return replace(shoe, cards_dealt=cards_dealt, rounds_dealt=rounds_dealt, retired=retired)


def shoe_of(row: Any) -> Shoe:
    return Shoe(
        id=row.shoe_number,
        seeds=Seeds(row.server_seed, row.client_seed),
        cards_dealt=row.shoe_cards_dealt,
        rounds_dealt=row.rounds_dealt,
        retired=row.retired_at is not None,
        rule_version=row.shoe_rule_version,
        shuffle_version=row.shuffle_version,
    )
