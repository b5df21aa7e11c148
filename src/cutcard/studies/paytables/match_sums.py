"""Bets on matching the up-card, where two matches pay the sum of what each pays alone."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from cutcard.rules.odds import LOSE, Odds
from cutcard.rules.side_bets import Line, SideBet

Sums = dict[str, tuple[str, ...]]  # By line: the two lines whose odds it adds up.


class Matches(NamedTuple):
    suited: int
    unsuited: int


def matches_of(line: Line) -> Matches | None:
    """Of a line that only counts the seat's cards that match the up-card."""
    counts = {"upcard_exact_matches": 0, "upcard_rank_matches": 0}
    for test, wanted in line.when.given.items():
        if test not in counts or (wanted.min, wanted.max) not in ((1, 1), (2, 2)):
            return None
        counts[test] = wanted.min
    suited, by_rank = counts.values()
    return Matches(suited, max(by_rank - suited, 0)) if suited or by_rank else None


def added(odds: Iterable[Odds]) -> Odds:
    return Odds(sum((each.profit for each in odds), Fraction()))


def sums_of(bet: SideBet) -> Sums:
    """Nothing, unless the odds in use add up."""
    lines = {matches: line.name for line in bet.lines if (matches := matches_of(line))}
    suited, unsuited = lines.get(Matches(1, 0)), lines.get(Matches(0, 1))
    if not (suited and unsuited):
        return {}
    sums = {
        line: (suited,) * matches.suited + (unsuited,) * matches.unsuited
        for matches, line in lines.items()
        if sum(matches) == 2
    }
    odds = {line.name: line.odds(bet.paytable) for line in bet.lines}
    paid = [line for line in sums if odds[line] != LOSE]
    add_up = paid and all(odds[line] == added(map(odds.__getitem__, sums[line])) for line in paid)
    return sums if add_up else {}
