"""Draws the reveals of a simulation, and says how lucky each one is."""

from dataclasses import replace

import numpy as np

from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.reveals.sampling import SmallReveals
from cutcard.maths.reveals.shapes import Draw, Reveals
from cutcard.rules.cards import DECK
from cutcard.rules.multipliers import MultiplierCard, Multipliers, Reveal, RoundKind
from cutcard.simulation.simulator import Simulator


class RevealDeck:
    """For one kind of round."""

    def __init__(self, simulator: Simulator, multipliers: Multipliers, kind: RoundKind) -> None:
        self._draw, self._times = Draw.of(multipliers, kind), multipliers.values(kind)
        single = replace(self._draw, cards=min(kind.cards, 1))
        solved = (SolvedRound(simulator.solver(each)).result() for each in single.every_reveal())
        self._singles = SmallReveals(single, solved)

    def draw(self, random: np.random.Generator) -> Reveal:
        cards = random.choice(len(DECK), self._draw.cards, replace=False)
        return tuple(
            MultiplierCard(
                DECK[card], self._times[random.choice(len(self._times), p=self._draw.chances)]
            )
            for card in cards
        )

    def luck(self, reveal: Reveal) -> float:
        """What its cards, one at a time, are worth above average: a control variate.

        Its mean is 0 whatever the solver says they are worth, so taking it off the results cannot
        bias them, and the simulation remains a check on the solver.
        """
        return len(reveal) * float(self._singles.control(Reveals.of(reveal))[PROFIT, 0])
