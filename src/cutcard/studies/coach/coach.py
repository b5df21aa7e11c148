"""The coach of one game. It keeps what it has worked out, so ask the same one again."""

from cutcard.engine.state import Phase
from cutcard.rules.game import Game
from cutcard.studies.coach.coaching import Coaching, Decision
from cutcard.studies.coach.insurance import insurance
from cutcard.studies.coach.observation import Observation
from cutcard.studies.coach.offers import Offers
from cutcard.studies.coach.plays import Plays


class Coach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._plays, self._offers = Plays(game), Offers(game)

    def look(self, observed: Observation) -> Coaching:
        return Coaching(
            self._decision(observed), tuple(self._offers.values(observed)), len(observed.seen)
        )

    def _decision(self, observed: Observation) -> Decision | None:
        if observed.view.phase is Phase.INSURANCE:
            return insurance(self._game, observed)
        hand = next((hand for hand in observed.view.hands if hand.in_play), None)
        return self._plays.decision(observed, hand) if hand else None
