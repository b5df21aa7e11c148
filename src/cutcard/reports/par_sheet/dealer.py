"""How the dealer's hand ends, by what it shows, and as finely as the main bet's lines ask."""

from collections import Counter

import numpy as np

from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.main_bet.chart import columns_of
from cutcard.maths.main_bet.solver import Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals
from cutcard.rules.cards import Card, is_bust, total
from cutcard.rules.condition_wording import condition_in_words
from cutcard.rules.conditions import Evidence
from cutcard.rules.game import Game

_ROUNDING = 1e-15  # One outcome's chance is what the others leave, which may be no more than this.


def dealer_table(model: GameModel) -> dict[str, dict[str, float]]:
    """By what the dealer shows, and then by outcome."""
    solver, (columns, column_of) = Solver.knowing(model, Reveals.of(())), columns_of(model.compiled)
    odds = np.roll(model.dealer_before_play, -1, axis=1)  # Blackjack goes last.
    odds[abs(odds) < _ROUNDING] = 0
    sums = np.zeros((len(columns), odds.shape[1]))
    chances = solver.chance_of_ups()[:, None] * odds[solver.starts]
    np.add.at(sums, column_of[solver.starts], chances)
    finished = model.compiled.dealer.examples[DEALER_BLACKJACK + 1 :]
    names = [*_names(model.game, finished), "blackjack"]
    return {
        column: dict(zip(names, (row / row.sum()).tolist(), strict=True))
        for column, row in zip(columns, sums, strict=True)
        if row.any()
    }


def _names(game: Game, hands: list[tuple[Card, ...]]) -> list[str]:
    """Each has its total, and the lines' tests that tell it from others of that total."""
    cases = (case for line in game.main_lines for case in line.when.cases)
    asked = [tests.dealer for case in cases for tests in case if tests.dealer]
    totals = ["bust" if is_bust(cards) else str(total(cards).points) for cards in hands]
    passed = [
        dict.fromkeys(
            condition_in_words(tests.model_copy(update={"bust": None})).lower()
            for tests in asked
            if tests.holds(Evidence(cards, (), cards[0], False))
        )
        for cards in hands
    ]
    alike = Counter(totals)
    passing = Counter((n, words) for n, its in zip(totals, passed, strict=True) for words in its)
    names = []
    for name, its in zip(totals, passed, strict=True):
        if own := [words for words in its if passing[name, words] < alike[name]]:
            names.append(
                f"{name} with {' and '.join(words.removeprefix('with ') for words in own)}"
            )
        else:
            names.append(f"other {name}" if alike[name] > 1 else name)
    return names
