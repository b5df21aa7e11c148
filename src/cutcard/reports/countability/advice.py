"""What a manager can do about counters."""

from collections.abc import Iterator

from cutcard.reports.countability import phrases
from cutcard.reports.countability.risk import Risk, is_rough, ordinary, threat
from cutcard.rules.game import MAIN
from cutcard.studies.countability.findings import Countability

_ON_A_SIGN = [step * 10**power for power in range(9) for step in (10, 15, 20, 25, 50, 75)]


def advice(found: Countability, risk: Risk) -> Iterator[str]:
    mend = "Change the rules" if found.bet == MAIN else "Lower the odds"
    if found.win_without_counting:
        yield f"{mend} until the house has the edge. Shuffling more often will not mend this."
    elif risk is Risk.NONE:
        yield "Keep shuffling every round."
    elif risk is Risk.UNKNOWN:
        yield "Run the study again with more rounds."
    elif risk is Risk.LOW and found.is_own_count and not found.as_dealt.perfect:
        yield "Run the study again without a count of your own, to see what a better one wins."
    elif risk is Risk.LOW:
        yield "Nothing needs to change."
    else:
        yield from list(_defences(found)) or [f"{mend}, and run the study again."]


def _defences(found: Countability) -> Iterator[str]:
    """Each at least halves the counter's win, and leaves no more than ordinary counting gets."""
    now, usual, stake = threat(found.as_dealt), ordinary(found), found.maximum_minor
    aim = min(now / 2, usual)

    shallower = (each for each in found.depths if 0 < each.penetration < found.game.penetration)
    if safe := [each for each in shallower if threat(each) <= aim and not is_rough(each, usual)]:
        dealt = phrases.share(safe[-1].penetration)
        yield f"Deal only {dealt} of the shoe. {_leaves(threat(safe[-1]), stake)}"

    least, step = found.game.bet_limits(found.bet).min, found.game.step(found.bet)
    allowed = (each for each in _ON_A_SIGN if least <= each <= stake * (aim / now))
    if lower := max((each for each in allowed if each % step == 0), default=0):
        yield f"Lower the maximum to {phrases.amount(lower)}. {_leaves(now, lower)}"

    left = found.if_shuffled.win.value or 0
    if not found.shuffles_every_round and left <= aim:
        table = f"The cards on the table still count. {_leaves(left, stake)}"
        yield f"Shuffle every round. {table if left else 'That leaves nothing to count.'}"


def _leaves(units: float, stake_minor: int) -> str:
    return f"That leaves {phrases.rate(units, stake_minor) if units else 'nothing'} to win."
