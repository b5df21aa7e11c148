"""What the house lets the coach know: no more than the player has been shown."""

from sqlalchemy import Connection, select

from cutcard.house.games.features import features_of
from cutcard.house.storage.schema import rounds
from cutcard.house.tables import round_store
from cutcard.house.tables.play import Pit
from cutcard.house.tables.round_store import StoredRound
from cutcard.rules.cards import Card
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.observation import Observation, face_up


def sight_of(
    db: Connection, pit: Pit, player_id: int, round_id: str, step: int | None
) -> tuple[RuleFile, Observation]:
    """The round as it stood at a step; without one, as it stands."""
    stored = round_store.find(db, player_id, round_id)
    if not features_of(db, stored.game_id).coach:
        raise Refusal("coach-off", "the house has switched the coach off at this table")
    step = stored.step if step is None else step
    if not 0 <= step <= stored.step:
        raise Refusal("no-such-step", f"this round has steps 0 to {stored.step}")
    view = pit.view_at(db, stored, step)
    return pit.rules_of(db, stored), Observation(view, _discards(db, stored))


def _discards(db: Connection, stored: StoredRound) -> tuple[Card, ...]:
    """Every one was shown: a round that ends with its hole card hidden also ends its shoe."""
    earlier = select(rounds).filter_by(shoe_id=stored.shoe_id)
    rows = db.execute(earlier.where(rounds.c.rounds_before < stored.rounds_before))
    return tuple(card for row in rows for card in face_up(round_store.stored_round(row).view))
