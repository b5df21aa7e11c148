"""Chi-square tests of the real shuffle and reveal. `docs/shuffling.md` gives the reasoning."""

from collections.abc import Iterable, Sequence

from cutcard.fairness import shuffle
from cutcard.fairness.seeds import Seeds
from cutcard.fairness.statistics.counts import RevealCounts, ShoeCounts
from cutcard.fairness.statistics.results import Result
from cutcard.fairness.statistics.sequences import CardSequences, NumberSequences
from cutcard.rules.game import Game

REVEALS_A_SHOE = 10
FALSE_ALARMS = 0.001  # The chance that a fair shuffle fails any test of one report.


def run_tests(game: Game, seeds: Iterable[Seeds]) -> list[Result]:
    shoes, cards, numbers = ShoeCounts(game), CardSequences(game), NumberSequences(game.shoe_size)
    reveals = game.multipliers and RevealCounts(game.multipliers, game.deck)
    for each in seeds:
        shoe = shuffle.cards_for_round(game, each, 0)[: game.shoe_size]
        shoes.add(shoe)
        cards.add(shoe)
        numbers.add(shuffle.raw_output(game, each))
        if reveals:
            for rounds_dealt in range(REVEALS_A_SHOE):
                reveals.add(shuffle.reveal_for_round(game, each, rounds_dealt))
    results = (
        result for part in (shoes, reveals, cards, numbers) if part for result in part.results()
    )
    return [result for result in results if result.degrees_of_freedom > 0]


def threshold(results: Sequence[Result]) -> float:
    """A test fails with a p-value below this."""
    return FALSE_ALARMS / len(results)
