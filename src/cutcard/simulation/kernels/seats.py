"""Plays one seat in every lane."""

import numpy as np

from cutcard.maths.arrays import kernel_part, kernel_step
from cutcard.simulation.kernels.counts import by_index, count_drawn_cards
from cutcard.simulation.kernels.layout import (
    AS_DEALT,
    AWAITS_DEALER,
    DOUBLE,
    DOUBLED,
    FROM_SPLIT,
    HIT,
    LANES,
    LEGAL,
    NO_MORE_CARDS,
    PLAY_BITS,
    SPLIT,
    SURRENDER,
    SURRENDERED,
    UNSPLIT,
    WISHES,
    Felt,
    Strategy,
    Terms,
)
from cutcard.simulation.kernels.shoes import draw_to_list, draw_to_one


@kernel_step
def play_seat(felt: Felt, terms: Terms, strategy: Strategy, lanes: int, seat: int) -> None:
    _first_decisions(felt, terms, strategy, lanes, seat)
    drawing, splitting = _sort_lanes(felt, lanes)
    while drawing:
        draw_to_list(felt, terms, drawing)
        count_drawn_cards(felt, terms, drawing)
        drawing = _next_decisions(felt, terms, strategy, drawing)
    for place in range(splitting):
        _split(felt, terms, strategy, felt.splitting[place], seat)
    _finish(felt, strategy, lanes, seat)


@kernel_step
def _first_decisions(felt: Felt, terms: Terms, strategy: Strategy, lanes: int, seat: int) -> None:
    face, openings = strategy.face, strategy.openings
    ups = felt.opening[np.uint64(terms.seats)]
    firsts, seconds = felt.opening[np.uint64(seat)], felt.opening[np.uint64(seat + terms.seats + 1)]
    for lane in range(lanes):
        up = face[ups[lane]]
        felt.up_face[lane] = up
        felt.state[lane] = openings[up, face[firsts[lane]], face[seconds[lane]]]
    for lane in range(LANES):
        felt.wishes[lane] = felt.state[lane] & felt.may_act[lane]
        felt.state[lane] >>= PLAY_BITS
    for lane in range(lanes if terms.has_indexes else 0):
        felt.wishes[lane] = by_index(felt, terms, strategy, lane, felt.wishes[lane])
    for lane in range(LANES):
        wishes = felt.wishes[lane]
        felt.manner[lane] = (
            SURRENDERED if wishes & SURRENDER else DOUBLED if wishes & DOUBLE else AS_DEALT
        )
        felt.row[lane] = _row(felt, strategy, lane, NO_MORE_CARDS if wishes & DOUBLE else UNSPLIT)
        felt.split_marks[lane] = 0


@kernel_part
def _sort_lanes(felt: Felt, lanes: int) -> tuple[int, int]:
    """Lists the lanes that draw and those that split, and returns how many there are."""
    drawing = splitting = 0
    for lane in range(lanes):
        wishes = felt.wishes[lane] & WISHES
        felt.drawing[np.uint64(drawing)] = felt.splitting[np.uint64(splitting)] = lane
        drawing += 0 < wishes < SURRENDER
        splitting += wishes // SPLIT
    return drawing, splitting


@kernel_step
def _next_decisions(felt: Felt, terms: Terms, strategy: Strategy, drawing: int) -> int:
    """Adds the cards drawn to the hands on the list. Those that want another stay on it."""
    still, has_indexes = 0, terms.has_indexes
    for place in range(drawing):
        lane = felt.drawing[place]
        wishes = _add_card(felt, strategy, lane, felt.drawn[place])
        if has_indexes:
            wishes = by_index(felt, terms, strategy, lane, wishes)
        felt.drawing[np.uint64(still)] = lane
        still += wishes & HIT
    return still


@kernel_part
def _add_card(felt: Felt, strategy: Strategy, lane: int, card: int) -> int:
    state = felt.state[lane] = strategy.after[felt.state[lane], strategy.face[card]]
    return int(strategy.plays[felt.row[lane] + state])


@kernel_step
def _split(felt: Felt, terms: Terms, strategy: Strategy, lane: int, seat: int) -> None:
    """Splits are few, so each is played straight through. Its last hand is left in play."""
    pair = terms.value[felt.opening[seat, lane]]
    first = strategy.face[felt.opening[seat, lane]]
    second = strategy.face[felt.opening[seat + terms.seats + 1, lane]]
    wanted = strategy.split_into[felt.up_face[lane], first, second]
    felt.parted[0, 0], felt.parted[0, 1] = second, strategy.split_row[first]
    felt.parted[1, 0], felt.parted[1, 1] = first, strategy.split_row[second]
    hands = waiting = 2
    while True:
        face, row = felt.parted[waiting - 1, 0], felt.parted[waiting - 1, 1]
        felt.state[lane], felt.row[lane] = strategy.after[0, face], _row(felt, strategy, lane, row)
        card = _draw_face_up(felt, terms, lane)
        wishes = _add_card(felt, strategy, lane, card)
        if terms.value[card] == pair and hands < terms.most_hands[pair]:
            wishes |= SPLIT << LEGAL | SPLIT * (hands < wanted)
        if terms.has_indexes:
            wishes = by_index(felt, terms, strategy, lane, wishes)
        if wishes & SPLIT:  # The new hand is played straight after this one.
            felt.parted[waiting, 0], felt.parted[waiting, 1] = face, row
            felt.parted[waiting - 1, 0] = strategy.face[card]
            felt.parted[waiting - 1, 1] = strategy.resplit_row[pair]
            hands, waiting = hands + 1, waiting + 1
            continue
        _play_out(felt, terms, strategy, lane, wishes)
        waiting -= 1
        if not waiting:
            return
        _set_aside(felt, strategy, lane)


@kernel_part
def _play_out(felt: Felt, terms: Terms, strategy: Strategy, lane: int, wishes: int) -> None:
    doubles = wishes & DOUBLE
    felt.manner[lane] = DOUBLED if doubles else FROM_SPLIT
    while wishes & (HIT | DOUBLE):
        wishes = _add_card(felt, strategy, lane, _draw_face_up(felt, terms, lane))
        if doubles:
            break
        if terms.has_indexes:
            wishes = by_index(felt, terms, strategy, lane, wishes)


@kernel_part
def _draw_face_up(felt: Felt, terms: Terms, lane: int) -> int:
    card = draw_to_one(felt, terms, lane)
    felt.running[lane] += terms.tags[card]
    return card


@kernel_part
def _set_aside(felt: Felt, strategy: Strategy, lane: int) -> None:
    hand, more = strategy.ending[felt.state[lane]] + felt.manner[lane], felt.more_hands_made
    felt.more_hands[more, 0], felt.more_hands[more, 1] = hand, lane
    felt.more_hands_made += 1
    felt.split_marks[lane] |= strategy.marks[hand]


@kernel_step
def _finish(felt: Felt, strategy: Strategy, lanes: int, seat: int) -> None:
    hands, marks = felt.hands[np.uint64(seat)], felt.marks[np.uint64(seat)]
    for lane in range(lanes):
        hand = strategy.ending[felt.state[lane]] + felt.manner[lane]
        hands[lane], marks[lane] = hand, strategy.marks[hand]
    for lane in range(LANES):
        marks[lane] |= felt.split_marks[lane]
        felt.dealer_plays[lane] |= marks[lane] & AWAITS_DEALER


@kernel_part
def _row(felt: Felt, strategy: Strategy, lane: int, row: int) -> int:
    start: int = row * strategy.row_size + felt.up_face[lane] * strategy.states
    return start
