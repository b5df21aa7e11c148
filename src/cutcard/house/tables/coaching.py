"""What the house lets the coach know: no more than the player has been shown."""

from sqlalchemy import Connection

from cutcard.engine.view import own_view
from cutcard.house.games.features import features_of
from cutcard.house.tables import round_store, seats
from cutcard.house.tables.play import Play
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.observation import Observation, face_up


def observation_of(
    db: Connection, play: Play, player_id: int, round_id: str, step: int | None
) -> tuple[RuleFile, Observation]:
    """The round as it stood at one of the player's steps; without one, as it stands."""
    stored, shoe, bettor, *_ = seats.find(db, player_id, round_id)
    if not features_of(db, stored.game_id).coach:
        raise Refusal("coach-off", "the house has switched the coach off at this table")
    steps = stored.steps_of(bettor.number)
    if step is not None and not 0 <= step <= len(steps):
        raise Refusal("no-such-step", f"this round has steps 0 to {len(steps)}")
    rules, then = play.rules_of(db, stored), stored
    if step is not None and step < len(steps):
        then = play.dealing.at_step(rules.game, stored, shoe, steps[step])
    # Every discard was shown: a round that ends with its hole card hidden also ends its shoe.
    # Only the player's own rounds count, or the coach would count a shared shoe for a latecomer.
    earlier = round_store.earlier_in_shoe(db, stored, player_id=player_id)
    discards = tuple(card for each in earlier for card in face_up(each.view))
    return rules, Observation(own_view(then.view, bettor.number), discards, bettor.number)
