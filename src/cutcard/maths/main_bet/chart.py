"""A strategy chart: play that looks only at the hand's total and the up-card's value."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.compiled.tables import MAY_DOUBLE, MAY_GIVE_UP, MAY_HIT
from cutcard.maths.hands import ACE, VALUE_NAMES, VALUES
from cutcard.maths.main_bet.kernels.drawing import DOUBLE, GIVE_UP, HIT
from cutcard.maths.main_bet.kernels.valuing import Choices
from cutcard.maths.main_bet.solver import Solver
from cutcard.rules.main_bet.hand import Stake

UPCARD_ORDER = (*range(1, VALUES), ACE)
COLUMNS = tuple(VALUE_NAMES[value] for value in UPCARD_ORDER)
LEGEND = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, or else hit",
    "Ds": "double, or else stand",
    "P": "split",
    "Rh": "surrender, or else hit",
    "Rs": "surrender, or else stand",
}
# By a play's first letter. Light enough for black letters, which carry the chart without colour.
PLAY_COLOURS = {"H": "FFFFFF", "S": "F8DF8B", "D": "9FD8B4", "P": "A9C8F0", "R": "F2B0AA"}


class Row(NamedTuple):
    hand: str
    plays: tuple[str, ...]  # A key of `LEGEND` for each of `COLUMNS`.


def cells(solver: Solver, states: Ints) -> tuple[Ints, Ints, Ints]:
    """Indexes into a chart, which broadcast to [up, state]."""
    hands, hand = solver.model.hands, solver.states.hand[states]
    return solver.starts[:, None], hands.soft[hand], hands.total[hand]


@dataclass(frozen=True)
class Chart:
    hits: Bools  # [up-card, soft, total]
    opening: Ints  # Likewise: DOUBLE or GIVE_UP where two cards do that, and otherwise 0.
    split_pairs: Bools  # [up-card, pair]

    def choices(self, solver: Solver, stake: Stake) -> Choices:
        states = np.arange(len(solver.states.hand))
        legal, at = solver.moves(stake, states), cells(solver, states)
        choices = np.zeros(legal.shape, np.uint8)
        for wanted, action, bit in (
            (self.hits[at], HIT, MAY_HIT),
            (self.opening[at] == DOUBLE, DOUBLE, MAY_DOUBLE),
            (self.opening[at] == GIVE_UP, GIVE_UP, MAY_GIVE_UP),
        ):
            choices[:, 0][wanted & (legal[:, 0] & bit > 0)] = action
        return np.repeat(choices[..., None], solver.lanes, axis=-1)

    def splits(self, solver: Solver, pair: int) -> Bools:
        return self.split_pairs[solver.starts, pair]

    def sections(self) -> dict[str, list[Row]]:
        """The chart as it is printed: hard totals, soft totals and pairs."""
        return {
            "hard": [Row(str(total), tuple(self._plays(0, total))) for total in range(5, 21)],
            "soft": [
                Row(f"A,{total - 11}", tuple(self._plays(1, total))) for total in range(13, 21)
            ],
            "pairs": [self._pair(pair) for pair in UPCARD_ORDER],
        }

    def _pair(self, pair: int) -> Row:
        unsplit = self._plays(1, 12) if pair == ACE else self._plays(0, 2 * (pair + 1))
        plays = (
            "P" if self.split_pairs[up, pair] else play
            for up, play in zip(UPCARD_ORDER, unsplit, strict=True)
        )
        return Row(f"{VALUE_NAMES[pair]},{VALUE_NAMES[pair]}", tuple(plays))

    def _plays(self, soft: int, total: int) -> Iterator[str]:
        for up in UPCARD_ORDER:
            later = "H" if self.hits[up, soft, total] else "S"
            first = {DOUBLE: "D", GIVE_UP: "R"}.get(int(self.opening[up, soft, total]))
            yield first + later.lower() if first else later
