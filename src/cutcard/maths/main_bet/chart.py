"""A strategy chart: play that looks only at the hand's total and the up-card's value."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.hands import ACE, VALUE_NAMES, VALUES
from cutcard.maths.main_bet.kernels import DOUBLE, SURRENDER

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


@dataclass(frozen=True)
class Chart:
    hits: Bools  # [up-card, soft, total]
    opening: Ints  # Likewise: DOUBLE or SURRENDER where two cards do that, and otherwise 0.
    splits: Bools  # [up-card, pair]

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
            "P" if self.splits[up, pair] else play
            for up, play in zip(UPCARD_ORDER, unsplit, strict=True)
        )
        return Row(f"{VALUE_NAMES[pair]},{VALUE_NAMES[pair]}", tuple(plays))

    def _plays(self, soft: int, total: int) -> Iterator[str]:
        for up in UPCARD_ORDER:
            later = "H" if self.hits[up, soft, total] else "S"
            first = {DOUBLE: "D", SURRENDER: "R"}.get(int(self.opening[up, soft, total]))
            yield first + later.lower() if first else later
