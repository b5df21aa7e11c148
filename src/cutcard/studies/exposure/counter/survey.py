"""What each bet gains at each count, for each way to play a table. It holds for any limits."""

from dataclasses import dataclass
from functools import cached_property

from cutcard.studies.exposure.packing import unpacked
from cutcard.studies.luck import Floats


@dataclass(frozen=True)
class Approach:
    """One way to play, with a unit on each bet that is made."""

    seats: int
    counts: str  # The bet that the count is kept for.
    leaves: bool  # A poor shoe, for a fresh one.
    packed_results: str

    @cached_property
    def results(self) -> tuple[Floats, Floats]:
        """The share of rounds at each count, [count, batch], and what those rounds add to the
        average round's win on each bet, [bet, count, batch].

        The main bet's is over and above its exact return from a fresh shoe.
        """
        shares, gains = unpacked(self.packed_results)
        return shares, gains


@dataclass(frozen=True)
class CounterSurvey:
    bets: list[str]  # The main bet, insurance, and each side bet that could be valued.
    rounds: int  # Simulated for each approach to the cut card.
    with_cut_card: list[Approach]  # Empty if the rule file has none.
    without_cut_card: list[Approach]
    warnings: list[str]
