"""The dealer's hands: what is showing when the player decides, and how they end."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.sorting import Sorter, classes_by
from cutcard.maths.hands import CARD_KEYS, VALUES, counts_of, totals_of
from cutcard.rules.cards import BLACKJACK, Card, Total
from cutcard.rules.conditions import CardTests
from cutcard.rules.game import Game

DEALER_BLACKJACK = 0  # Its outcome.

Start = tuple[int, ...]  # The values of the dealer's face-up cards, rising.


class DealerHands(NamedTuple):
    """Each finished hand once, whatever the order of its cards."""

    starts: tuple[Start, ...]  # With one card showing, a start's place is that card's value.
    keys: Ints
    orders: Floats  # [hand, start]: in how many orders its other cards can follow the start.
    outcome: Ints  # [hand]: its class.
    examples: list[tuple[Card, ...]]  # [outcome]: blackjack, then 17 to 21, then busts.


def dealer_hands(
    game: Game, tests: Iterable[CardTests], cards_of: Callable[[Ints], tuple[Card, ...]]
) -> DealerHands:
    """Outcomes differ by total, busts aside, and by `tests`. `cards_of` takes value counts."""
    totals = range(BLACKJACK + VALUES + 1)
    draws = tuple(
        tuple(game.dealer_draws_on(Total(t, soft)) for t in totals) for soft in (False, True)
    )
    starts = tuple(combinations_with_replacement(range(VALUES), 1 + game.dealer_cards_face_up))
    keys, orders = _finished(draws, starts)
    counts = counts_of(keys)
    sorter = Sorter(counts, lambda hand: cards_of(counts[hand]))
    plain = ~sorter.two_card_21, np.minimum(sorter.total, BLACKJACK + 1)
    firsts, outcome = classes_by([*plain, *(~sorter.passing([each]) for each in tests)])
    return DealerHands(starts, keys, orders, outcome, [cards_of(counts[hand]) for hand in firsts])


@cache
def _finished(draws: Sequence[Sequence[bool]], starts: Sequence[Start]) -> tuple[Ints, Floats]:
    """`draws` is [soft][total]."""
    keys = np.array([CARD_KEYS[list(start)].sum() for start in starts])
    orders = np.eye(len(starts))
    finished_keys, finished_orders = [], []
    while len(keys):
        total, soft = totals_of(counts_of(keys))
        goes_on = np.array(draws)[soft, total]
        finished_keys.append(keys[~goes_on])
        finished_orders.append(orders[~goes_on])
        keys, place = np.unique(keys[goes_on, None] + CARD_KEYS, return_inverse=True)
        earlier, orders = orders[goes_on], np.zeros((len(keys), len(starts)))
        for value in range(VALUES):
            orders[place.reshape(-1, VALUES)[:, value]] += earlier
    return np.concatenate(finished_keys), np.concatenate(finished_orders)
