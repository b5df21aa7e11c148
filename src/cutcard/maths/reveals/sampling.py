"""Estimates a mean over all reveals from a few of them, with control variates.

A reveal is worth nearly what its cards are worth one at a time and two at a time. Those small
reveals are all solved, so their mean is exact; only what they fail to predict is left to chance.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.reveals.shapes import Draw, Reveals

_FOLDS = 8


class Estimate(NamedTuple):
    mean: Floats  # [figure]
    covariance: Floats  # Of the errors in `mean`.
    reveals_solved: int

    @classmethod
    def exactly(cls, mean: Floats, reveals: int) -> "Estimate":
        return cls(mean, np.zeros((len(mean), len(mean))), reveals)

    @property
    def error(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))


class SmallReveals:
    """Some figures for every reveal of a few cards."""

    def __init__(self, draw: Draw, results: Iterable[Floats]) -> None:
        """`results` is [figure, lane] for each of `draw.every_reveal()`."""
        self._cards = draw.cards
        self._figures: dict[tuple[tuple[int, float], ...], Floats] = {}
        weighted = []
        for reveals, figures in zip(draw.every_reveal(), results, strict=True):
            self._figures.update(zip(_cards_by_lane(reveals), figures.T, strict=True))
            picks, stands_for = draw.assignments(reveals.shape)
            chances = stands_for * np.take(draw.chances, picks).prod(axis=0)
            weighted.append(draw.chance_of(reveals.shape) * figures @ chances)
        self.mean: Floats = np.sum(weighted, axis=0)

    def control(self, reveals: Reveals) -> Floats:
        """[figure, lane]: how far the small reveals within each of these are from the mean."""
        within = [
            [self._figures[part] for part in combinations(cards, self._cards)]
            for cards in _cards_by_lane(reveals)
        ]
        control: Floats = (np.mean(within, axis=1) - self.mean).T
        return control


def _cards_by_lane(reveals: Reveals) -> list[tuple[tuple[int, float], ...]]:
    return [
        tuple(sorted(zip(reveals.shape, lane, strict=True))) for lane in reveals.times.T.tolist()
    ]


def estimate(
    sample: Sequence[Reveals],
    results: Sequence[Floats],
    smaller: Sequence[SmallReveals],
    shares: int = 1,
    weights: Floats | float = 1.0,
) -> Estimate:
    """`results` is [figure, lane] for each of the sample. The first `shares` figures have a fixed
    sum, and keep it because they are corrected by the same slopes. Any `weights` of the sample are
    in the results already.
    """
    controls = np.array([[small.control(reveals) for small in smaller] for reveals in sample])
    controls *= np.reshape(weights, (-1, 1, 1, 1))
    figures, controls = np.swapaxes(results, 1, 2), controls.transpose(0, 3, 2, 1)
    groups = np.split(np.arange(figures.shape[-1]), range(shares, figures.shape[-1]))
    corrected = np.vstack([_corrected(figures[:, :, g], controls[:, :, g]).T for g in groups])
    # The lanes of one shape share its cards, so the shape is the independent unit.
    covariance = np.cov(corrected) / len(sample)
    return Estimate(corrected.mean(axis=1), covariance, len(sample) * results[0].shape[1])


def _corrected(results: Floats, controls: Floats) -> Floats:
    """[shape, figure]: the mean of `results` [shape, lane, figure], less what `controls` predict.

    Each shape's prediction is fitted on other shapes, so the mean is unbiased and its error honest.
    """
    figures = results.shape[-1]
    intercepts = np.broadcast_to(np.eye(figures), (*results.shape, figures))
    design = np.concatenate([intercepts, controls], axis=-1)
    corrected = np.empty((len(results), figures))
    for fold in range(_FOLDS):
        own = np.arange(len(results)) % _FOLDS == fold
        others = design[~own].reshape(-1, design.shape[-1])
        slopes = np.linalg.lstsq(others, results[~own].ravel(), rcond=1e-11)[0][figures:]
        corrected[own] = (results[own] - controls[own] @ slopes).mean(axis=1)
    return corrected
