"""The multipliers that hands hold."""

from math import comb
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, aligned
from cutcard.maths.compiled.hands import Hands
from cutcard.maths.hands import value_counts
from cutcard.maths.reveals.shapes import Draw, Reveals, sets_of
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.game import Game


class Prizes(NamedTuple):
    plain: Floats  # [row]: the chance that the hand holds no multiplier card.
    times: Floats  # [row, lane]: the mean of its multiplier, counting 0 for none.


def prizes_by_cards_held(reveals: Reveals) -> Prizes:
    bits = sets_of(reveals.shape)
    return _prizes((bits.sum(axis=1) == 0).astype(float), bits @ reveals.times)


def prizes_by_hand(game: Game, hands: Hands, draws: list[tuple[float, Draw]]) -> Prizes:
    """What each hand is paid on average over all reveals, to a player who ignores them.

    All that matters then is how many different cards are in the hand.
    """
    different, deck = range(BLACKJACK + 1), len(game.deck)
    misses = sum(
        chance
        * np.array([comb(max(deck - n, 0), draw.cards) for n in different])
        / comb(deck, draw.cards)
        for chance, draw in draws
    )
    per_card = sum(chance * draw.cards * draw.mean_times for chance, draw in draws) / deck
    chances = _different_cards(hands, game)
    return _prizes(chances @ misses, (chances @ np.array(different) * per_card)[:, None])


def _prizes(plain: Floats, times: Floats) -> Prizes:
    in_lanes = aligned(*times.shape)
    in_lanes[:] = times
    return Prizes(plain, in_lanes)


def _different_cards(hands: Hands, game: Game) -> Floats:
    """[hand, n]: the chance that the hand's cards are n different ones."""
    chances = np.zeros((len(hands.keys), BLACKJACK + 1))
    chances[:, 0] = 1
    for value, in_deck in enumerate(value_counts(game.deck)):
        of_value = _different_of_value(in_deck, game.decks)[hands.counts[:, value]]
        earlier, chances = chances, np.zeros_like(chances)
        for more in range(in_deck + 1):
            chances += np.roll(earlier, more, axis=1) * of_value[:, more, None]
    return chances


def _different_of_value(in_deck: int, decks: int) -> Floats:
    """[cards drawn, n]: the chance that so many cards of one value are n different ones."""
    chances = np.zeros((BLACKJACK + 1, in_deck + 1))
    chances[0, 0] = 1
    for drawn in range(min(BLACKJACK, in_deck * decks)):
        new = (in_deck - np.arange(in_deck + 1)) * decks / (in_deck * decks - drawn)
        chances[drawn + 1] = chances[drawn] * (1 - new) + np.roll(chances[drawn] * new, 1)
    return chances
