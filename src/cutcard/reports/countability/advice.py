"""What a manager can do about counters."""

from collections.abc import Iterator

from cutcard.reports.countability import words
from cutcard.reports.countability.risk import Risk, ordinary, threat
from cutcard.rules.game import MAIN
from cutcard.studies.countability.findings import Countability

_ON_A_SIGN = [step * 10**power for power in range(9) for step in (10, 15, 20, 25, 50, 75)]


def advice(found: Countability, risk: Risk) -> Iterator[str]:
    if found.win_without_counting:
        mend = "Change the rules" if found.bet == MAIN else "Lower the odds"
        yield f"{mend} until the house has the edge. Shuffling more often will not mend this."
    elif risk is Risk.NONE:
        yield "Keep shuffling every round."
    elif risk is Risk.UNKNOWN:
        yield "Run the study again with more rounds."
    elif risk is Risk.LOW and found.is_own_count and found.bet == MAIN:
        yield "Run the study again without a count of your own, to see what a better one wins."
    elif risk is Risk.LOW:
        yield "Nothing needs to change."
    else:
        yield from _defences(found, risk)


def _defences(found: Countability, risk: Risk) -> Iterator[str]:
    """Each aims to halve the counter's win, and to leave no more than ordinary counting gets."""
    now = threat(found.as_dealt)
    aim = min(now / 2, ordinary(found))
    if risk is Risk.MODERATE:
        sign = "raise their bets" if found.bet == MAIN else "make this bet only"
        yield f"Watch for players who {sign} late in the shoe, as you would for any counter."

    shallower = [each for each in found.depths if 0 < each.penetration < found.game.penetration]
    if shallower:
        depth = next((each for each in reversed(shallower) if threat(each) <= aim), shallower[0])
        dealt = words.share(depth.penetration)
        yield f"Deal only {dealt} of the shoe. {_leaves(threat(depth), found.maximum_minor)}"

    least, most = found.game.bet_limits(found.bet).min, found.maximum_minor * (aim / now)
    if lower := max((each for each in _ON_A_SIGN if least <= each <= most), default=0):
        yield f"Lower the maximum to {words.amount(lower)}. {_leaves(now, lower)}"

    if not found.shuffles_every_round:
        left = "only the cards on the table" if found.by_upcard else "nothing"
        yield f"Shuffle every round. That leaves {left} to count."


def _leaves(units: float, stake_minor: int) -> str:
    return f"That leaves {words.rate(units, stake_minor) if units else 'nothing'} to win."
