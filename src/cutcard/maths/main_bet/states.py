"""The states that a hand can be in under a shape of reveal, and what each is paid."""

from math import comb
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints, aligned
from cutcard.maths.hands import BUST, DECK_COUNTS, VALUES, Hands
from cutcard.maths.jit import kernel, kernel_part
from cutcard.maths.main_bet.kernels import (
    CARDS,
    CHARLIE,
    NEW,
    NEXT,
    NEXT_CELL,
    VALUE,
    Prizes,
    States,
)
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Draw, Reveals, Shape
from cutcard.rules.cards import BLACKJACK, DECK
from cutcard.rules.game import DEALER_STANDS_ON, Game


class Faces(NamedTuple):
    """The cards that the main bet can tell apart: each multiplier card, and the rest by value."""

    value: Ints
    held: Ints  # The face's bit, or 0.
    in_shoe: Floats


def faces_for(model: GameModel, shape: Shape, copies: Floats) -> Faces:
    plain = model.shoe - np.bincount(shape, copies, VALUES)
    value = np.array([*shape, *range(VALUES)])
    held = np.array([1 << bit for bit in range(len(shape))] + [0] * VALUES)
    return Faces(value, held, np.concatenate([copies, plain]))


def sets_of(shape: Shape) -> Ints:
    """[held, card]: 1 where the set holds the card."""
    return np.arange(1 << len(shape))[:, None] >> np.arange(len(shape)) & 1


def states_for(hands: Hands, shape: Shape) -> States:
    values = np.array(shape, np.int64)
    needs = sets_of(shape) @ (values[:, None] == np.arange(VALUES))
    possible = np.ones((len(hands.keys), len(needs)), bool)
    for value in set(shape):
        possible &= needs[:, value] <= hands.counts[:, value, None]
    hand, held = (np.ascontiguousarray(axis) for axis in np.nonzero(possible))
    strength = np.where(hands.charlie, CHARLIE, np.maximum(hands.total - DEALER_STANDS_ON + 1, 0))
    size = hands.size[hand]
    place = np.arange(len(hand)) - np.searchsorted(size, size)  # Among those of its size.
    cell = place + size % 2 * (place.max() + 1)
    index = np.cumsum(possible).reshape(possible.shape) - 1
    states = States(
        hand=hand,
        held=held,
        prize=held,
        cell=cell,
        lookup=index,
        first_state=np.searchsorted(hand, np.arange(len(hands.keys) + 1)),
        first_draw=np.empty(len(hand) + 1, np.int64),
        draws=np.empty((len(hand) * (VALUES + len(shape)), NEW + 1), np.int32),
        counts=hands.counts,
        size=hands.size,
        strength=strength,
        after=hands.after,
    )
    _list_draws(states, np.searchsorted(values, np.arange(VALUES + 1)))
    return states._replace(draws=states.draws[: states.first_draw[-1]])


@kernel
def _list_draws(states: States, first_bit: Ints) -> None:
    """A draw is a multiplier card that the hand lacks, or any other card of some value: a second
    copy of a multiplier card adds nothing. Each value's cards start at its `first_bit`.
    """
    draw = 0
    for state in range(len(states.hand)):
        states.first_draw[state], held = draw, states.held[state]
        for value in range(VALUES):
            after = states.after[states.hand[state], value]
            if after == BUST:
                break
            lacking = 0
            for bit in range(first_bit[value], first_bit[value + 1]):
                if not held >> bit & 1:
                    lacking |= 1 << bit
                    _set_draw(
                        states, draw, states.lookup[after, held | 1 << bit], value, 1 << bit, 1
                    )
                    draw += 1
            _set_draw(states, draw, states.lookup[after, held], value, lacking, 0)
            draw += 1
    states.first_draw[len(states.hand)] = draw


@kernel_part
def _set_draw(states: States, draw: int, after: int, value: int, cards: int, new: int) -> None:
    row = states.draws[draw]
    row[NEXT], row[NEXT_CELL] = after, states.cell[after]
    row[VALUE], row[CARDS], row[NEW] = value, cards, new


def prizes_by_cards_held(game: Game, reveals: Reveals) -> Prizes:
    bits = sets_of(reveals.shape)
    return _prizes(game, (bits.sum(axis=1) == 0).astype(float), bits @ reveals.times)


def prizes_by_hand(game: Game, hands: Hands, draws: list[tuple[float, Draw]]) -> Prizes:
    """What each hand is paid on average over all reveals, to a player who ignores them.

    All that matters then is how many different cards are in the hand.
    """
    different = np.arange(BLACKJACK + 1)
    misses = sum(
        chance
        * np.array([comb(len(DECK) - n, draw.cards) for n in different])
        / comb(len(DECK), draw.cards)
        for chance, draw in draws
    )
    per_card = sum(chance * draw.cards * draw.mean_times for chance, draw in draws) / len(DECK)
    chances = _different_cards(hands, game.decks)
    return _prizes(game, chances @ misses, (chances @ different * per_card)[:, None])


def _prizes(game: Game, plain: Floats, times: Floats) -> Prizes:
    in_lanes = aligned(*times.shape)
    in_lanes[:] = times
    return Prizes(plain, in_lanes, 1.0 if game.three_card_bust_pushes else 2.0)


def _different_cards(hands: Hands, decks: int) -> Floats:
    """[hand, n]: the chance that the hand's cards are n different ones."""
    chances = np.zeros((len(hands.keys), BLACKJACK + 1))
    chances[:, 0] = 1
    for value, in_deck in enumerate(DECK_COUNTS):
        of_value = _different_of_value(in_deck, decks)[hands.counts[:, value]]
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
