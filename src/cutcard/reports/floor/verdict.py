"""Says whether a result was luck, and no more than the figures can bear."""

from collections.abc import Iterator
from typing import NamedTuple

from cutcard.reports.floor import phrases
from cutcard.reports.floor.phrases import USUAL_SHARE, WIDE_SHARE, odds, result
from cutcard.rules.errors import counted
from cutcard.studies.floor.luck import Luck, OddDay
from cutcard.studies.floor.study import FloorSums

# The chances beyond the ranges that the report shows, on one side.
_UNUSUAL, _UNLIKELY = (1 - USUAL_SHARE) / 2, (1 - WIDE_SHARE) / 2
_POOR_PLAY = 0.03  # An edge that an ordinary table of players might give the house.
_MOST_TIMES_STAKES = 10  # A larger mistake in them is no likely cause.


class Verdict(NamedTuple):
    level: str  # ordinary, unusual or unlikely.
    headline: str
    reasons: list[str]


def verdict_on(sums: FloorSums, luck: Luck) -> Verdict:
    is_bad, period = luck.win < luck.period.expected, luck.period
    chance = luck.as_bad if is_bad else luck.as_good
    if chance >= _UNUSUAL:
        level, headline = "ordinary", "Luck is enough to explain this result."
    elif chance >= _UNLIKELY:
        level = "unusual"
        headline = f"This is unusually {'bad' if is_bad else 'good'}, but luck could explain it."
    else:
        level = "unlikely"
        headline = f"Luck alone is unlikely to explain so {'bad' if is_bad else 'good'} a result."
    rounds = counted(round(period.rounds), "round")
    reasons = [
        f"The table had {result(luck.win)} in {rounds}, where theory gives "
        f"{result(period.expected)}. If the game is dealt as written and played as described, "
        f"the chance of doing that {'badly' if is_bad else 'well'} is {odds(chance)}."
    ]
    if luck.no_loss is not None and luck.no_loss < _UNUSUAL:
        reasons.append(
            f"None of the {len(luck.days):,} days is a loss, and the chance of that is "
            f"{odds(luck.no_loss)}. Check first that the file's losses are there, with a minus."
        )
    if level == "ordinary":
        reasons.append("That does not show that nothing is wrong: a small leak can hide in it.")
    else:
        reasons += _other_causes(sums, luck, is_bad)
    if luck.misfit:
        reasons.append(
            f"The days vary {luck.misfit:.2g} times as much as they should. So the stakes, players "
            "or pace that you gave are probably not this table's, and the chance may be far out."
        )
    for odd, word in ((luck.worst_day, "bad"), (luck.best_day, "good")):
        if odd and stands_out(odd):
            reasons.append(
                f"One day stands out: {phrases.day(odd.day.when)}, with {result(odd.day.win)}. The "
                f"chance of any of {len(luck.days):,} days being so {word} is "
                f"{odds(odd.among_all)}. Look for a large bettor, or a slip in the figures."
            )
    return Verdict(level, headline, reasons)


def stands_out(odd: OddDay) -> bool:
    return odd.among_all < _UNUSUAL


def _other_causes(sums: FloorSums, luck: Luck, is_bad: bool) -> Iterator[str]:
    period, main = luck.period, sums.bets[0].bet
    low, high = period.middle(USUAL_SHARE)
    end = low if is_bad else high
    edge = main.edge + (luck.win - end) / (period.rounds * main.staked)
    if not is_bad and sums.table.edge is None and edge <= _POOR_PLAY:
        yield (
            "Players' mistakes are a likelier cause than luck: the result is in the usual range "
            f"if they give the main bet an edge of {edge:.1%}, in place of {main.edge:.2%}."
        )
    elif end and 1 < luck.win / end <= _MOST_TIMES_STAKES:
        yield (
            f"Check the stakes first: the result is in the usual range if they were "
            f"{phrases.roughly(luck.win / end)} times those given. Stakes that vary widely swing "
            "more than their average does."
        )
    else:
        yield "Check first that the stakes, players, pace and hours are what this table really had."
    if is_bad:
        yield (
            "If those are right, look at payouts, procedure and skilled play. The figure cannot "
            "tell which, and is no evidence against anyone."
        )
    yield "If you picked this table or period out of many for its result, it is less of a surprise."
