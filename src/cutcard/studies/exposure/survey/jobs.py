"""Cuts a survey's rounds into independent batches, each with every kind of round in it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cutcard.rules.multipliers import Reveal
from cutcard.simulation.kernels.layout import LANES
from cutcard.simulation.scenario import Scenario
from cutcard.simulation.schedule import strata_of

SEED = 0  # So that one rule file always gives one answer.
BATCHES = 8
# One card's worth varies most from reveal to reveal, and is the quickest to solve.
_REVEALS_OF_ONE_CARD, _REVEALS_OF_MORE = 12, 3


class Job(NamedTuple):
    batch: int
    reveal: Reveal | None
    rounds: int
    weight: float  # In its batch.
    seed: int


def jobs_for(scenario: Scenario, rounds: int) -> Iterator[Job]:
    """Each kind of round is played as often as any other, and then weighted by its chance."""
    random, strata = np.random.default_rng(SEED), strata_of(scenario)
    for stratum in strata:
        reveals = 1
        if stratum.draw:
            reveals = _REVEALS_OF_ONE_CARD if stratum.draw.cards == 1 else _REVEALS_OF_MORE
        each = LANES * max(rounds // (len(strata) * BATCHES * reveals * LANES), 1)
        for number in range(BATCHES * reveals):
            reveal, seed = stratum.reveal(random), int(random.integers(2**63))
            yield Job(number % BATCHES, reveal, each, stratum.weight / reveals, seed)
