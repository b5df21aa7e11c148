"""Says how the main bet's figures were reached, and how far to trust them."""

from collections.abc import Iterator

from cutcard.maths.analysis import MainBet


def method(main: MainBet) -> Iterator[str]:
    yield (
        "For one seat and a fresh shoe, with no insurance, at best play for the exact cards. A split "
        "hand also knows the one card that it was split from."
    )
    sampled = [kind for kind in main.kinds if kind.reveals_solved != kind.reveals]
    if not sampled:
        yield (
            "The return is exact: every hand"
            + (" of every reveal" * bool(main.kinds))
            + " is counted."
        )
    for kind in sampled:
        yield (
            f"Round {kind.id} is estimated from {kind.reveals_solved:,} of its {kind.reveals:,} "
            "reveals, each solved exactly."
        )
    if main.outcome_errors.mean_square:
        yield "The variance and the chances are estimated from a sample of reveals."
    if sampled or main.outcome_errors.mean_square:
        yield "A figure after ± is one standard error."
    if covariance := main.outcomes.split_covariance:
        yield (
            f"{covariance:.4f} of the variance ({covariance / main.variance:.1%}) is the covariance of "
            "split hands, which is approximated: they are taken to be independent once the dealer's "
            "result is known. The same goes for whether a split wins in all."
        )
