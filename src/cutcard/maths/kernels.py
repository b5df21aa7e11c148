"""The two passes over a player's hands: back for what each is worth, forward for how each ends.

Three things keep them simple:

- They count returns, not profit, so a bust is worth 0 and needs no state.
- The hole card is treated as drawn last, which changes no probability. A peek then needs no
  conditioning: rounds with a dealer blackjack return nothing here, and the caller books them.
- Reveals with the same card values differ only in what they pay, so they run side by side in lanes.
"""

from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints, aligned, kernel, kernel_part
from cutcard.maths.dealer import DEALER_BLACKJACK, LONGER_BUST, OUTCOMES, THREE_CARD_BUST
from cutcard.maths.hands import BUST, VALUES

STAND, HIT, DOUBLE = 0, 1, 2
# How a finished hand compares: 16 or less, each of 17 to 21, and a Charlie.
STRENGTHS, CHARLIE = 7, 6
_NOT_ASKED = -1
# The columns of a draw. It brings one of the multiplier cards in CARDS if NEW, else none of them.
NEXT, NEXT_CELL, VALUE, CARDS, NEW = range(5)


class States(NamedTuple):
    """A state is a hand and the set of multiplier cards in it, one bit a card."""

    hand: Ints
    held: Ints
    prize: Ints  # Its row of `Prizes`.
    cell: Ints  # Where its worth is kept. Hands of one size need only those of the next.
    lookup: Ints  # [hand, held]: the state.
    first_state: Ints  # Those of hand h are first_state[h] to first_state[h + 1].
    first_draw: Ints  # Likewise, each state's `draws`.
    draws: Ints  # [draw, column]: what one more card can do without a bust.
    counts: Ints  # The rest are by hand, as in `Hands`.
    size: Ints
    strength: Ints
    after: Ints


class Prizes(NamedTuple):
    plain: Floats  # [row]: the chance that the hand holds no multiplier card.
    times: Floats  # [row, lane]: the mean of its multiplier, counting 0 for none.
    three_card_bust: float  # What that returns to a standing hand without a multiplier.


class Shoes(NamedTuple):
    """What the hand is drawn from, for each up-card."""

    upcard: Ints
    cards: Floats  # [up, value]
    pool: Floats  # [up, value]: as `cards`, but with those whose suit nobody here has seen.
    copies: Floats  # [up, set]: of those multiplier cards, in the pool.
    double_returned: Bools
    dealer: Floats  # [up-card's value, row, outcome]
    rows: Ints  # [hand]
    order: Ints  # The hands that can be reached, largest first.


class _Chances(NamedTuple):
    """Of the next card to one hand, by value."""

    of_value: Floats
    of_copy: Floats  # Of one particular card of that value.


class _Standing(NamedTuple):
    """Standing returns tie + plain * usual + times * win."""

    tie: float
    usual: float
    win: float


def value_hands(
    states: States, shoes: Shoes, prizes: Prizes, asked: Ints, hits: Bools, follow: bool
) -> Floats:
    """[up, asked state, action, lane]: the return of standing, hitting and doubling.

    Later cards are taken by `hits` [up, state, lane] if `follow`. Otherwise they are taken by best
    play, which is written there unless it is empty.
    """
    lanes = prizes.times.shape[1]
    slots = np.full(len(states.hand), _NOT_ASKED)
    slots[asked] = np.arange(len(asked))
    returns = np.zeros((len(shoes.upcard), len(asked), DOUBLE + 1, lanes))
    worth = aligned(states.cell.max() + 1, lanes)
    chances = _Chances(np.empty(VALUES), np.empty(VALUES))
    _value_hands(states, shoes, prizes, slots, hits, follow, returns, worth, chances)
    return returns


def follow_hands(states: States, shoes: Shoes, reach: Floats, hits: Bools) -> Floats:
    """[up, held, strength, outcome]: the chance of standing on such a hand against such a dealer.

    `reach` [up, state] comes with the chance of starting in each state, and leaves with the chance
    of passing through it. What is missing from the result has bust.
    """
    ends = np.zeros((len(shoes.upcard), states.lookup.shape[1], STRENGTHS, OUTCOMES))
    _follow_hands(states, shoes, reach, hits, ends, _Chances(np.empty(VALUES), np.empty(VALUES)))
    return ends


@kernel
def _value_hands(
    states: States,
    shoes: Shoes,
    prizes: Prizes,
    slots: Ints,
    hits: Bools,
    follow: bool,
    returns: Floats,
    worth: Floats,
    chances: _Chances,
) -> None:
    for up in range(len(shoes.upcard)):
        cards = shoes.cards[up].sum()
        for hand in shoes.order:
            _weigh_values(states, shoes, up, cards, hand, chances)
            standing = _standing(states, shoes, prizes, up, hand)
            for state in range(states.first_state[hand], states.first_state[hand + 1]):
                _value_drawing(states, shoes, up, state, chances, worth)
                here, row, slot = worth[states.cell[state]], states.prize[state], slots[state]
                if slot != _NOT_ASKED:
                    _add_standing(returns[up, slot, STAND], 1.0, standing, prizes, row)
                    _value_doubling(
                        states, shoes, prizes, up, state, chances, returns[up, slot, DOUBLE]
                    )
                    for lane in range(len(here)):
                        returns[up, slot, HIT, lane] = here[lane]
                if hits.size:
                    _decide(here, standing, prizes, row, hits[up, state], follow)
                else:
                    _take_better(here, standing, prizes, row)


@kernel_part
def _value_drawing(
    states: States, shoes: Shoes, up: int, state: int, chances: _Chances, worth: Floats
) -> None:
    cell, lanes = states.cell[state], worth.shape[1]
    first, last = states.first_draw[state], states.first_draw[state + 1]
    if lanes == 1:  # Starting a loop for each draw would cost more than the draw.
        drawing = 0.0
        for draw in range(first, last):
            drawing += (
                _chance(states, shoes, up, draw, chances) * worth[states.draws[draw, NEXT_CELL], 0]
            )
        worth[cell, 0] = drawing
        return
    # Two draws to a pass, which halves the writes. An odd one goes first, in place of zeroing.
    if (last - first) % 2:
        a, chance = states.draws[first, NEXT_CELL], _chance(states, shoes, up, first, chances)
        for lane in range(lanes):
            worth[cell, lane] = chance * worth[a, lane]
    else:
        for lane in range(lanes):
            worth[cell, lane] = 0.0
    for draw in range(first + (last - first) % 2, last, 2):
        a, chance = states.draws[draw, NEXT_CELL], _chance(states, shoes, up, draw, chances)
        b, other = states.draws[draw + 1, NEXT_CELL], _chance(states, shoes, up, draw + 1, chances)
        for lane in range(lanes):
            worth[cell, lane] += chance * worth[a, lane] + other * worth[b, lane]


@kernel_part
def _take_better(worth: Floats, standing: _Standing, prizes: Prizes, row: int) -> None:
    base = standing.tie + prizes.plain[row] * standing.usual
    for lane in range(len(worth)):
        stand = base + standing.win * prizes.times[row, lane]
        worth[lane] = worth[lane] if worth[lane] > stand else stand  # `max` does not vectorise.


@kernel_part
def _decide(
    worth: Floats, standing: _Standing, prizes: Prizes, row: int, hits: Bools, follow: bool
) -> None:
    base = standing.tie + prizes.plain[row] * standing.usual
    for lane in range(len(worth)):
        stand = base + standing.win * prizes.times[row, lane]
        hits[lane] = hits[lane] if follow else worth[lane] > stand
        worth[lane] = worth[lane] if hits[lane] else stand


@kernel_part
def _add_standing(
    out: Floats, weight: float, standing: _Standing, prizes: Prizes, row: int
) -> None:
    base = standing.tie + prizes.plain[row] * standing.usual
    for lane in range(len(out)):
        out[lane] += weight * (base + standing.win * prizes.times[row, lane])


@kernel_part
def _value_doubling(
    states: States,
    shoes: Shoes,
    prizes: Prizes,
    up: int,
    state: int,
    chances: _Chances,
    out: Floats,
) -> None:
    for draw in range(states.first_draw[state], states.first_draw[state + 1]):
        after, chance = states.draws[draw, NEXT], _chance(states, shoes, up, draw, chances)
        hand = states.hand[after]
        tie, usual, win = _standing(states, shoes, prizes, up, hand)
        if shoes.double_returned[up]:  # One of the two bets comes back.
            tie += shoes.dealer[shoes.upcard[up], shoes.rows[hand], DEALER_BLACKJACK] / 2
        _add_standing(out, 2 * chance, _Standing(tie, usual, win), prizes, states.prize[after])


@kernel
def _follow_hands(
    states: States, shoes: Shoes, reach: Floats, hits: Bools, ends: Floats, chances: _Chances
) -> None:
    for up in range(len(shoes.upcard)):
        cards = shoes.cards[up].sum()
        for hand in shoes.order[::-1]:
            _weigh_values(states, shoes, up, cards, hand, chances)
            dealer = shoes.dealer[shoes.upcard[up], shoes.rows[hand]]
            for state in range(states.first_state[hand], states.first_state[hand + 1]):
                chance = reach[up, state]
                if chance and hits[up, state]:
                    for draw in range(states.first_draw[state], states.first_draw[state + 1]):
                        after = states.draws[draw, NEXT]
                        reach[up, after] += chance * _chance(states, shoes, up, draw, chances)
                elif chance:
                    stood = ends[up, states.held[state], states.strength[hand]]
                    for outcome in range(OUTCOMES):
                        stood[outcome] += chance * dealer[outcome]


@kernel_part
def _weigh_values(
    states: States, shoes: Shoes, up: int, cards: float, hand: int, chances: _Chances
) -> None:
    one_card = 1.0 / (cards - states.size[hand])
    for value in range(VALUES):
        if states.after[hand, value] == BUST:
            break
        left = shoes.cards[up, value] - states.counts[hand, value]
        chances.of_value[value] = chances.of_copy[value] = 0.0
        if left > 0:
            chances.of_value[value] = left * one_card
            pool = shoes.pool[up, value] - states.counts[hand, value]
            chances.of_copy[value] = one_card if pool == left else left * one_card / pool


@kernel_part
def _chance(states: States, shoes: Shoes, up: int, draw: int, chances: _Chances) -> float:
    value, new = states.draws[draw, VALUE], states.draws[draw, NEW]
    one_of_them: float = chances.of_copy[value] * shoes.copies[up, states.draws[draw, CARDS]]
    return one_of_them if new else chances.of_value[value] - one_of_them


@kernel_part
def _standing(states: States, shoes: Shoes, prizes: Prizes, up: int, hand: int) -> _Standing:
    dealer, strength = shoes.dealer[shoes.upcard[up], shoes.rows[hand]], states.strength[hand]
    three, beaten = dealer[THREE_CARD_BUST], dealer[LONGER_BUST]
    for outcome in range(strength - 1):
        beaten += dealer[outcome]
    tie = dealer[strength - 1] if 0 < strength < CHARLIE else 0.0
    three_returns = 2.0 if strength == CHARLIE else prizes.three_card_bust
    return _Standing(tie, 2 * beaten + three_returns * three, beaten + three)
