"""Which of the main bet's results a par sheet gives a row to, each by the name of its row."""

from bisect import bisect
from itertools import groupby
from math import copysign

import numpy as np

from cutcard.maths.reveals.frequencies import Rates, Span
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal

_MOST_APART, _LIKELIEST = 24, 12  # Where there are more results, only the likeliest stand alone.
_EDGES = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]


def net_in_words(net: float) -> str:
    return f"{net:+,.4f}".rstrip("0").rstrip(".").replace("-", "−") if net else "0"


def result_spans(results: Rates[float]) -> dict[str, Span]:
    """They hold every result once. A range stops at a round number or at a likely result."""
    nets = results.keys
    alone = np.argsort(results.rates)[-(_LIKELIEST if len(nets) > _MOST_APART else len(nets)) :]

    def group(place: int) -> tuple[int, float]:
        size = copysign(1 + bisect(_EDGES, abs(nets[place])), nets[place])
        return place if place in alone else -1, size if nets[place] else 0

    runs = ([nets[place] for place in run] for _, run in groupby(range(len(nets)), group))
    return {
        " to ".join(dict.fromkeys(map(net_in_words, (run[0], run[-1])))): Span(run[0], run[-1])
        for run in runs
    }


def top_multiplier(game: Game, reveal: Reveal | None) -> float | None:
    """The largest that one card can carry."""
    drawn = game.multipliers.possible_values if game.multipliers else set()
    values = drawn if reveal is None else {shown.times for shown in reveal}
    return float(max(values)) if values else None


def top_spans(results: Rates[float], multiplier: float | None) -> dict[str, Span]:
    largest = float(np.array(results.keys)[results.rates > 0].max())
    spans = {f"{net_in_words(largest)}, the largest found": Span(largest)}
    if multiplier and multiplier - 1 < largest:
        return {
            f"{net_in_words(multiplier - 1)} or more": Span(multiplier - 1),
            **spans,
        }
    return spans
