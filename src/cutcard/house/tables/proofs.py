"""What a player needs to check the cards: the shoe in use, a way to retire it, and proofs."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from cutcard.engine.golden_chip import chip_seats
from cutcard.fairness.proof import PRIVATE_FORMAT, SHARED_FORMAT, Draws, Proof, cards_of, outcome_of
from cutcard.fairness.seeds import commitment
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.players import player_store
from cutcard.house.storage.schema import rounds
from cutcard.house.tables import round_store, seats, shoes
from cutcard.house.tables.round_store import StoredRound
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import without_assumptions

_WHEN_SHARED = "its proof comes when the cut card does, or when the table closes"


@dataclass(frozen=True)
class ShoeInUse:
    commitment: str
    client_seed: str
    rounds: int  # Finished.
    last_round: str
    round_open: bool


@dataclass(frozen=True)
class TableSeeds:
    shoe: ShoeInUse | None  # None if the next round starts a shoe.
    next_commitment: str


def seeds_at(db: Connection, player_id: int, game_id: str, currency: str) -> TableSeeds:
    in_use = None
    if live := shoes.live(db, player_id, currency, game_id):
        last = _last_round(db, live.id)
        seeds = commitment(live.seeds.server), live.seeds.client
        in_use = ShoeInUse(*seeds, live.rounds_dealt, last.id, last.finished_at is None)
    return TableSeeds(in_use, player_store.next_commitment(db, player_id))


def check_commitment(next_server_seed: bytes, seen: str | None) -> None:
    """Another window, or another deal, may have taken the seed that the player saw waiting."""
    if seen not in (None, commitment(next_server_seed)):
        sentence = "that commitment has gone to another shoe; fetch the next, and pick a new seed"
        raise Refusal("commitment-changed", sentence)


def retire_shoe(db: Connection, player_id: int, round_id: str) -> None:
    """Named by a round, so that a request that comes late or twice cannot take the next shoe."""
    _, shoe, _, _, link = seats.find(db, player_id, round_id)
    if shoe.retired:
        return
    if link:
        raise Refusal("shared-shoe", f"no player can retire a shared shoe; {_WHEN_SHARED}")
    if (last := _last_round(db, shoe.id)).finished_at is None:
        raise Refusal("round-open", f"round {last.id} is still open on this shoe; finish it first")
    shoes.retire(db, shoe.id)


def proof_of(db: Connection, catalogue: Catalogue, player_id: int, round_id: str) -> Proof:
    stored, shoe, bettor, _, link = seats.find(db, player_id, round_id)
    if not shoe.retired:
        alone = f"play the shoe out, or retire it with POST /api/v1/rounds/{round_id}/retire-shoe"
        advice = _WHEN_SHARED if link else alone
        raise Refusal("seed-in-use", f"cards are still dealt from this round's seed; {advice}")
    rules = catalogue.pinned(db, stored.rule_version)
    return Proof.model_validate(
        {
            **_play(stored),
            **outcome_of(stored.view),
            "cutcard_proof": SHARED_FORMAT if link else PRIVATE_FORMAT,
            "engine_version": stored.engine_version,
            "shuffle_version": shoe.shuffle_version,
            "commitment": commitment(shoe.seeds.server),
            "server_seed": shoe.seeds.server.hex(),
            "client_seed": shoe.seeds.client,
            "currency": catalogue.currency(db, stored.currency),
            "golden_chip_seat": None if link else bettor.chip_seat,
            "golden_chip_seats": chip_seats(stored.view) if link else [],
            "voided": stored.voided,
            "draws": Draws.of(rules.game),
            "earlier_rounds": [_play(each) for each in round_store.earlier_in_shoe(db, stored)],
            "rules": {
                "version": rules.version,
                "file_name": rules.name,
                # The version does not vouch for them, and not every verifier knows their key.
                "source": without_assumptions(rules.source, rules.name),
            },
        },
        from_attributes=True,
    )


def _play(stored: StoredRound) -> dict[str, object]:
    cards = cards_of(stored.view.events)
    return {"id": stored.id, "bets": stored.bets, "actions": stored.actions, "cards": cards}


def _last_round(db: Connection, shoe_id: int) -> Any:
    dealt = select(rounds.c.id, rounds.c.finished_at).filter_by(shoe_id=shoe_id)
    return db.execute(dealt.order_by(rounds.c.rounds_before.desc()).limit(1)).one()
