"""Shoes that are shuffled one card at a time, as each is drawn.

A shoe is dealt from its end, so its row holds the cards that are left, then this round's cards
from last to first, then the discards. Any order will do to start from, so a shuffle moves no card.
"""

import numpy as np

from cutcard.maths.arrays import kernel_part, kernel_step
from cutcard.simulation.kernels.generator import RANDOM_BITS, random_at, take_random
from cutcard.simulation.kernels.layout import CARDS, LANES, Felt, Terms


@kernel_step
def shuffle_at_cut_card(felt: Felt, terms: Terms) -> None:
    size, behind = np.uint16(terms.shoe_size), np.uint16(terms.shoe_size - terms.cut_card)
    for lane in range(LANES):
        shuffles = (felt.left[lane] <= behind) | (felt.ran_dry[lane] > 0)
        felt.left[lane] = felt.left_before[lane] = size if shuffles else felt.left[lane]
        felt.ran_dry[lane] = 0
    fresh = terms.fresh_running
    for lane in range(LANES if terms.counts else 0):
        felt.running[lane] = fresh if felt.left[lane] == size else felt.running[lane]


@kernel_step
def draw_opening(felt: Felt, terms: Terms, lanes: int) -> None:
    """Four cards to a visit, since a shoe has left the cache by the next."""
    cards = 2 * terms.seats + 2
    for place in range(0, cards - 2, 4):
        _draw_to_all(felt, terms, lanes, place, 4)
    if cards % 4:
        _draw_to_all(felt, terms, lanes, cards - 2, 2)


@kernel_part
def _draw_to_all(felt: Felt, terms: Terms, lanes: int, first: int, cards: int) -> None:
    opening = felt.opening[np.uint64(first) :]
    if _some_shoe_lacks(felt, cards):
        for lane in range(lanes):
            for card in range(cards):
                opening[card, lane] = draw_to_one(felt, terms, lane)
        return
    random = take_random(felt, cards * LANES)
    for lane in range(lanes):
        left = np.int64(felt.left[lane])
        felt.left[lane] = left - cards
        for card in range(cards):
            opening[card, lane] = _swap(felt, lane, left - card, random + card * LANES + lane)


@kernel_step
def draw_to_list(felt: Felt, terms: Terms, drawing: int) -> None:
    """A card for each lane of `felt.drawing`, into the same place of `felt.drawn`."""
    if _some_shoe_lacks(felt, 1):
        for place in range(drawing):
            felt.drawn[place] = draw_to_one(felt, terms, felt.drawing[place])
        return
    random = take_random(felt, drawing)
    for place in range(drawing):
        lane = felt.drawing[place]
        felt.drawn[place] = _swap(felt, lane, felt.left[lane], random + place)
        felt.left[lane] -= 1


@kernel_part
def draw_to_one(felt: Felt, terms: Terms, lane: int) -> int:
    if felt.left[lane] == 0:
        _restock(felt, terms.shoe_size, lane)
    card = _swap(felt, lane, felt.left[lane], take_random(felt, 1))
    felt.left[lane] -= 1
    return card


@kernel_part
def _swap(felt: Felt, lane: int, left: int, random: int) -> int:
    """One step of Fisher–Yates. `random` is the place of its number."""
    shoe = felt.shoes[lane]
    pick, last = np.uint64(random_at(felt, random) * left) >> RANDOM_BITS, np.uint64(left - 1)
    card: int = shoe[pick]
    shoe[pick], shoe[last] = shoe[last], card
    return card


@kernel_part
def _some_shoe_lacks(felt: Felt, cards: int) -> bool:
    """One look at every shoe, in vectors, costs less than a test at every draw."""
    fewest = felt.left[0]
    for lane in range(LANES):
        fewest = min(fewest, felt.left[lane])
    return bool(fewest < cards)


@kernel_step
def _restock(felt: Felt, shoe_size: int, lane: int) -> None:
    """The round goes on from the discards. Only a single deck can run out of those too."""
    shoe, in_play = felt.shoes[lane], np.int64(felt.left_before[lane])
    for place in range(shoe_size):
        felt.spare[place] = shoe[place]
    if in_play < shoe_size:
        for place in range(shoe_size):
            shoe[place] = felt.spare[(in_play + place) % shoe_size]
        felt.left[lane], felt.left_before[lane] = shoe_size - in_play, shoe_size
    else:
        for place in range(CARDS):
            shoe[place], shoe[CARDS + place] = place, felt.spare[place]
        felt.left[lane], felt.left_before[lane] = CARDS, 2 * CARDS
    felt.ran_dry[lane] = 1
