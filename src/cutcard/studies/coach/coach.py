"""The coach of one game. It keeps what it has worked out, so ask the same one again."""

from functools import lru_cache

from cutcard.engine.state import Phase
from cutcard.maths.side_bets.mid_round import MidRoundBet
from cutcard.rules.game import Game
from cutcard.studies.coach.coaching import Coaching, Decision
from cutcard.studies.coach.insurance import insurance
from cutcard.studies.coach.observation import Observation
from cutcard.studies.coach.offers import bet_value
from cutcard.studies.coach.plays import Plays


class Coach:
    def __init__(self, game: Game) -> None:
        self._game, self._plays = game, Plays(game)
        self._against = lru_cache(104)(lambda bet, up: MidRoundBet(game, game.side_bets[bet], up))

    def look(self, observed: Observation) -> Coaching:
        bets = (bet_value(self._game, observed, on, self._against) for on in observed.view.offers)
        return Coaching(self._decision(observed), tuple(bets), len(observed.seen))

    def _decision(self, observed: Observation) -> Decision | None:
        view = observed.view
        if view.phase is Phase.INSURANCE:
            return insurance(self._game, observed) if view.legal else None
        hand = next((h for h in view.hands if h.in_play and observed.is_own(h.seat)), None)
        return self._plays.decision(observed, hand) if hand else None
