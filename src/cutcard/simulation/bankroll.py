"""How one side of the table fares over a trip, and whether its bankroll lasts."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.simulation.chunks import TOTAL, Ratio
from cutcard.simulation.distribution import Distribution
from cutcard.simulation.ratios import Figure, error_of_mean
from cutcard.simulation.run import Run
from cutcard.simulation.trips import Trips

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
RISKS = (0.1, 0.05, 0.01)


@dataclass(frozen=True)
class Ruin:
    """Ruin is being behind by the whole bankroll at the end of any round."""

    bankroll: float
    on_a_trip: Figure
    forever: float  # At most, if the edge is as measured.
    forever_range: tuple[float, float]  # With the edge two standard errors better, and worse.


@dataclass(frozen=True)
class Swings:
    """Money is in units, and is this side's own: the house wins what the player loses."""

    trips: Trips
    mean: Figure
    deviation: float
    percentiles: dict[int, float]
    ahead: Figure
    deepest_loss: dict[float, float]  # By the share of trips that fall deeper.
    ruin: Ruin | None


@dataclass(frozen=True)
class Bankrolls:
    rounds: int  # Of a trip.
    trips: int
    player: Swings
    house: Swings


def bankrolls_of(run: Run, trips: Trips, player: float | None, house: float | None) -> Bankrolls:
    """`player` and `house` are each side's bankroll, if its ruin is asked about."""
    one_round, error = run.measured.distribution(), run.measured.figure(TOTAL, Ratio.NET).error or 0
    return Bankrolls(
        int(trips.marks[-1]),
        len(trips.lowest),
        swings(trips, one_round, error, player),
        swings(trips.for_the_house(), one_round.for_the_house(), error, house),
    )


def swings(
    trips: Trips, one_round: Distribution, net_error: float, bankroll: float | None
) -> Swings:
    """`net_error` is that of the mean of one round."""
    ends = trips.nets[-1]
    percentiles = np.percentile(ends, PERCENTILES, method="inverted_cdf")
    deepest = np.quantile(0 - trips.lowest, [1 - risk for risk in RISKS], method="inverted_cdf")
    return Swings(
        trips,
        Figure.of(ends.mean(), error_of_mean(ends)),
        float(ends.std(ddof=1)),
        dict(zip(PERCENTILES, (percentiles + 0.0).tolist(), strict=True)),
        _share(int(np.sum(ends > 0)), len(ends)),
        dict(zip(RISKS, deepest.tolist(), strict=True)),
        None if bankroll is None else _ruin(trips, one_round, net_error, bankroll),
    )


def quantile_error(values: Floats, share: float) -> float:
    """Half the gap between the quantiles one standard error of the share either side."""
    doubt = sqrt(share * (1 - share) / len(values))
    low, high = np.quantile(values, np.clip([share - doubt, share + doubt], 0, 1))
    return float(high - low) / 2


def _ruin(trips: Trips, one_round: Distribution, net_error: float, bankroll: float) -> Ruin:
    better, as_measured, worse = (
        one_round.with_mean(one_round.mean + errors * net_error).ruin_forever(bankroll)
        for errors in (2, 0, -2)
    )
    ruined = int(np.sum(trips.lowest <= -bankroll))
    return Ruin(bankroll, _share(ruined, len(trips.lowest)), as_measured, (better, worse))


def _share(hits: int, trips: int) -> Figure:
    # Agresti and Coull's error, which does not claim certainty when nothing was seen.
    padded = (hits + 2) / (trips + 4)
    return Figure(hits / trips, sqrt(padded * (1 - padded) / (trips + 4)))
