"""Says how the main bet's figures were reached, and how far to trust them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # It brings in numba, which the side bets do without.
    from cutcard.maths.analysis import MainBet


def warnings(main: "MainBet") -> Iterator[str]:
    if main.returns.ev > 0:
        yield f"The main bet favours the player, by {main.returns.ev:.4%} of the opening bet."


def method(main: "MainBet") -> Iterator[str]:
    yield (
        "For one seat and a fresh shoe, with no insurance, at best play for the exact cards. "
        "A split hand also knows the one card that it was split from."
    )
    sampled = [kind for kind in main.kinds if kind.returns.ev_error]
    if not sampled:
        of_reveals = " of every reveal" if main.kinds else ""
        yield f"The return is exact: every hand{of_reveals} is counted."
    for kind in sampled:
        yield (
            f"Round {kind.id} has {kind.reveals:,} reveals, and is estimated from "
            f"{kind.reveals_solved:,} drawn at random and solved exactly."
        )
    if main.resplits_by_rote:
        yield (
            "A split pair is split again always or never, whichever is better. Choosing hand by "
            "hand, by the multiplier cards held, could return slightly more."
        )
    if main.outcome_errors.mean_square:
        yield "The variance and the chances are estimated from a sample of reveals."
    if sampled or main.outcome_errors.mean_square:
        yield "A figure after ± is one standard error."
    if covariance := main.outcomes.split_covariance:
        yield (
            f"{covariance:.4f} of the variance ({covariance / main.variance:.1%}) is the "
            "covariance of split hands. That part is approximated, by taking them to be "
            "independent once the dealer's result is known; so is whether a split wins in all."
        )
