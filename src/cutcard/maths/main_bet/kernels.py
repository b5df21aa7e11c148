"""The two passes over a player's hands: back for what each is worth, forward for how each ends.

Three things keep them simple:

- They count returns, not profit, so a bust is worth 0 and needs no state.
- The hole card is treated as drawn last, which changes no probability. A peek then needs no
  conditioning: rounds with a dealer blackjack return nothing here, and the caller books them.
- Reveals with the same card values differ only in what they pay, so they run side by side in lanes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Bools, Floats, Ints, aligned
from cutcard.maths.dealer import DEALER_BLACKJACK, LONGER_BUST, OUTCOMES, THREE_CARD_BUST
from cutcard.maths.hands import BUST, VALUES
from cutcard.maths.jit import kernel, kernel_part

STAND, HIT, DOUBLE, SURRENDER = range(4)  # The last takes no kernel to value.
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
    draws: NDArray[np.int32]  # [draw, column]: what one more card can do without a bust.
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

    upcard: Ints  # [up]: its place in `dealer`.
    size: int
    cards: Floats  # [value, up]
    pool: Floats  # [value, up]: as `cards`, but with those whose suit nobody here has seen.
    copies: Floats  # [set, up]: of those multiplier cards, in the pool.
    double_returned: Bools
    dealer: Floats  # [row, up-card, outcome]
    rows: Ints  # [hand]
    order: Ints  # The hands that can be reached, largest first.


class _Chances(NamedTuple):
    """Of the next card to one hand, as [value, up]."""

    of_value: Floats
    of_copy: Floats  # Of one particular card of that value.


class _Valuing(NamedTuple):
    slots: Ints  # [state]: its place among those asked about.
    hits: Bools
    follow: bool
    returns: Floats
    worth: Floats  # [cell, column]
    standing: Floats  # [field of `_Standing`, column's up-card], for the hand being valued.
    chances: _Chances


class _Columns(NamedTuple):
    """One of `ups` and `lanes` is 1, so a column's number is the sum of its two places."""

    first_up: int
    ups: int
    lanes: int


class _Draw(NamedTuple):
    cell: int
    value: int
    cards: int
    new: int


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
    ups, lanes = len(shoes.upcard), prizes.times.shape[1]
    slots = np.full(len(states.hand), _NOT_ASKED)
    slots[asked] = np.arange(len(asked))
    returns = np.zeros((ups, len(asked), DOUBLE + 1, lanes))
    worth = aligned(states.cell.max() + 1, ups if lanes == 1 else lanes)
    chances = _Chances(*np.empty((2, VALUES, ups)))
    work = _Valuing(slots, hits, follow, returns, worth, np.empty((3, ups)), chances)
    _value_hands(states, shoes, prizes, work)
    return returns


def follow_hands(states: States, shoes: Shoes, reach: Floats, hits: Bools) -> Floats:
    """[up, held, strength, outcome]: the chance of standing on such a hand against such a dealer.

    `reach` [up, state] comes with the chance of starting in each state, and leaves with the chance
    of passing through it. What is missing from the result has bust.
    """
    ends = np.zeros((len(shoes.upcard), states.lookup.shape[1], STRENGTHS, OUTCOMES))
    _follow_hands(states, shoes, reach, hits, ends, _Chances(*np.empty((2, *shoes.cards.shape))))
    return ends


@kernel
def _value_hands(states: States, shoes: Shoes, prizes: Prizes, work: _Valuing) -> None:
    """Walking the states costs more than the sums, so a walk fills many columns of `worth`: every
    lane for one up-card, or every up-card for one lane. Each literal 1 compiles a loop away.
    """
    ups, lanes = len(shoes.upcard), prizes.times.shape[1]
    if ups == lanes == 1:
        _walk(states, shoes, prizes, work, _Columns(0, 1, 1))
    elif lanes == 1:
        _walk(states, shoes, prizes, work, _Columns(0, ups, 1))
    else:
        for up in range(ups):
            _walk(states, shoes, prizes, work, _Columns(up, 1, lanes))


@kernel_part
def _walk(states: States, shoes: Shoes, prizes: Prizes, work: _Valuing, columns: _Columns) -> None:
    for hand in shoes.order:
        _weigh_values(states, shoes, hand, columns, work.chances)
        for n in range(columns.ups):
            standing = _standing(states, shoes, prizes, columns.first_up + n, hand)
            work.standing[0, n], work.standing[1, n], work.standing[2, n] = standing
        for state in range(states.first_state[hand], states.first_state[hand + 1]):
            _value_drawing(states, shoes, work, state, columns)
            for n in range(columns.ups if work.slots[state] != _NOT_ASKED else 0):
                _value_actions(states, shoes, prizes, work, columns.first_up + n, state, n)
            _stand_or_hit(states, prizes, work, state, columns)


@kernel_part
def _value_drawing(
    states: States, shoes: Shoes, work: _Valuing, state: int, columns: _Columns
) -> None:
    cell, worth, chances = states.cell[state], work.worth, work.chances
    first, last = states.first_draw[state], states.first_draw[state + 1]
    first_up, ups, lanes = columns
    # Two draws to a pass, which halves the writes. An odd one goes first, in place of zeroing.
    if (last - first) % 2:
        one = _draw(states, first)
        for n in range(ups):
            chance = _chance(shoes, first_up + n, one, chances)
            for lane in range(lanes):
                worth[cell, n + lane] = chance * worth[one.cell, n + lane]
    else:
        for column in range(ups * lanes):
            worth[cell, column] = 0.0
    for draw in range(first + (last - first) % 2, last, 2):
        one, two = _draw(states, draw), _draw(states, draw + 1)
        for n in range(ups):
            a, b = (
                _chance(shoes, first_up + n, one, chances),
                _chance(shoes, first_up + n, two, chances),
            )
            for lane in range(lanes):
                worth[cell, n + lane] += (
                    a * worth[one.cell, n + lane] + b * worth[two.cell, n + lane]
                )


@kernel_part
def _stand_or_hit(
    states: States, prizes: Prizes, work: _Valuing, state: int, columns: _Columns
) -> None:
    cell, row, worth, hits = states.cell[state], states.prize[state], work.worth, work.hits
    for n in range(columns.ups):
        up, win = columns.first_up + n, work.standing[2, n]
        base = work.standing[0, n] + prizes.plain[row] * work.standing[1, n]
        if hits.size:
            for lane in range(columns.lanes):
                stand, draw = base + win * prizes.times[row, lane], worth[cell, n + lane]
                hit = hits[up, state, lane] if work.follow else draw > stand
                hits[up, state, lane], worth[cell, n + lane] = hit, draw if hit else stand
        else:
            for lane in range(columns.lanes):
                stand, draw = base + win * prizes.times[row, lane], worth[cell, n + lane]
                worth[cell, n + lane] = draw if draw > stand else stand  # `max` does not vectorise.


@kernel
def _value_actions(
    states: States, shoes: Shoes, prizes: Prizes, work: _Valuing, up: int, state: int, column: int
) -> None:
    """For a state whose worth is, for now, that of hitting."""
    returns = work.returns[up, work.slots[state]]
    for lane in range(returns.shape[1]):
        returns[HIT, lane] = work.worth[states.cell[state], column + lane]
    standing = _standing(states, shoes, prizes, up, states.hand[state])
    _add_standing(returns[STAND], 1.0, standing, prizes, states.prize[state])
    for draw in range(states.first_draw[state], states.first_draw[state + 1]):
        after = states.draws[draw, NEXT]
        chance = _chance(shoes, up, _draw(states, draw), work.chances)
        hand = states.hand[after]
        tie, usual, win = _standing(states, shoes, prizes, up, hand)
        if shoes.double_returned[up]:  # One of the two bets comes back.
            tie += shoes.dealer[shoes.rows[hand], shoes.upcard[up], DEALER_BLACKJACK] / 2
        standing = _Standing(tie, usual, win)
        _add_standing(returns[DOUBLE], 2 * chance, standing, prizes, states.prize[after])


@kernel_part
def _add_standing(
    out: Floats, weight: float, standing: _Standing, prizes: Prizes, row: int
) -> None:
    base = standing.tie + prizes.plain[row] * standing.usual
    for lane in range(len(out)):
        out[lane] += weight * (base + standing.win * prizes.times[row, lane])


@kernel
def _follow_hands(
    states: States, shoes: Shoes, reach: Floats, hits: Bools, ends: Floats, chances: _Chances
) -> None:
    ups = len(shoes.upcard)
    for hand in shoes.order[::-1]:
        _weigh_values(states, shoes, hand, _Columns(0, ups, 1), chances)
        for state in range(states.first_state[hand], states.first_state[hand + 1]):
            for up in range(ups):
                chance = reach[up, state]
                if chance and hits[up, state]:
                    for draw in range(states.first_draw[state], states.first_draw[state + 1]):
                        after = states.draws[draw, NEXT]
                        reach[up, after] += chance * _chance(
                            shoes, up, _draw(states, draw), chances
                        )
                elif chance:
                    dealer = shoes.dealer[shoes.rows[hand], shoes.upcard[up]]
                    stood = ends[up, states.held[state], states.strength[hand]]
                    for outcome in range(OUTCOMES):
                        stood[outcome] += chance * dealer[outcome]


@kernel_part
def _weigh_values(
    states: States, shoes: Shoes, hand: int, columns: _Columns, chances: _Chances
) -> None:
    one_card = 1.0 / (shoes.size - states.size[hand])
    for value in range(VALUES):
        if states.after[hand, value] == BUST:
            break
        in_hand = states.counts[hand, value]
        for n in range(columns.ups):
            up = columns.first_up + n
            left, pool = shoes.cards[value, up] - in_hand, shoes.pool[value, up] - in_hand
            chances.of_value[value, up] = left * one_card if left > 0 else 0.0
            chances.of_copy[value, up] = left * one_card / pool if left > 0 else 0.0


@kernel_part
def _draw(states: States, draw: int) -> _Draw:
    draws = states.draws
    return _Draw(draws[draw, NEXT_CELL], draws[draw, VALUE], draws[draw, CARDS], draws[draw, NEW])


@kernel_part
def _chance(shoes: Shoes, up: int, draw: _Draw, chances: _Chances) -> float:
    one_of_them: float = chances.of_copy[draw.value, up] * shoes.copies[draw.cards, up]
    return one_of_them if draw.new else chances.of_value[draw.value, up] - one_of_them


@kernel_part
def _standing(states: States, shoes: Shoes, prizes: Prizes, up: int, hand: int) -> _Standing:
    dealer, strength = shoes.dealer[shoes.rows[hand], shoes.upcard[up]], states.strength[hand]
    three, beaten = dealer[THREE_CARD_BUST], dealer[LONGER_BUST]
    for outcome in range(strength - 1):
        beaten += dealer[outcome]
    tie = dealer[strength - 1] if 0 < strength < CHARLIE else 0.0
    three_returns = 2.0 if strength == CHARLIE else prizes.three_card_bust
    return _Standing(tie, 2 * beaten + three_returns * three, beaten + three)
