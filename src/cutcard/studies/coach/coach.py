"""The coach of one game. It keeps what it has worked out, so ask the same one again."""

from cutcard.engine.state import Phase
from cutcard.rules.game import Game
from cutcard.studies.coach.insurance import insurance
from cutcard.studies.coach.notes import Coaching, Decision
from cutcard.studies.coach.offers import Offers
from cutcard.studies.coach.plays import Plays
from cutcard.studies.coach.sight import Sight


class Coach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._plays, self._offers = Plays(game), Offers(game)

    def look(self, sight: Sight) -> Coaching:
        return Coaching(self._decision(sight), tuple(self._offers.values(sight)), len(sight.seen))

    def _decision(self, sight: Sight) -> Decision | None:
        if sight.view.phase is Phase.INSURANCE:
            return insurance(self._game, sight)
        hand = next((hand for hand in sight.view.hands if hand.in_play), None)
        return self._plays.decision(sight, hand) if hand else None
