"""What the house lets the coach know: no more than the player has been shown."""

from sqlalchemy import Connection

from cutcard.house.games.features import features_of
from cutcard.house.tables import round_store, seats
from cutcard.house.tables.play import Play
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.observation import Observation, face_up


def observation_of(
    db: Connection, play: Play, player_id: int, round_id: str, step: int | None
) -> tuple[RuleFile, Observation]:
    """The round as it stood at a step; without one, as it stands."""
    stored, *_ = seat = seats.find(db, player_id, round_id)
    if not features_of(db, stored.game_id).coach:
        raise Refusal("coach-off", "the house has switched the coach off at this table")
    step = stored.step if step is None else step
    if not 0 <= step <= stored.step:
        raise Refusal("no-such-step", f"this round has steps 0 to {stored.step}")
    rules = play.rules_of(db, stored)
    view = (stored if step == stored.step else play.at_step(rules.game, seat, step)).view
    # Every discard was shown: a round that ends with its hole card hidden also ends its shoe.
    earlier = round_store.earlier_in_shoe(db, stored)
    return rules, Observation(view, tuple(card for each in earlier for card in face_up(each.view)))
