"""Plays one seat in every lane."""

from cutcard.maths.jit import kernel_part, kernel_step
from cutcard.simulation.kernels.counts import by_index, count_drawn_cards
from cutcard.simulation.kernels.integers import u8, u32, u64
from cutcard.simulation.kernels.lane_lists import keep_drawing, list_chosen
from cutcard.simulation.kernels.layout import (
    AS_DEALT,
    AWAITS_DEALER,
    DOUBLE,
    DOUBLED,
    FROM_SPLIT,
    HIT,
    LANES,
    LEGAL,
    MANNERS,
    NO_MORE_CARDS,
    PLAY_BITS,
    PROFIT_ROW,
    SPLIT,
    SURRENDER,
    SURRENDERED,
    UNSPLIT,
    WISHES,
    Felt,
    Strategy,
    Terms,
)
from cutcard.simulation.kernels.shoes import draw_face_up, draw_picked, pick_for_list


@kernel_step
def play_seat(felt: Felt, terms: Terms, strategy: Strategy, seat: int) -> None:
    _first_decisions(felt, terms, strategy, seat)
    for lane in range(LANES):
        felt.chosen[lane] = 0 < felt.wishes[lane] & WISHES < SURRENDER
    drawing = list_chosen(felt, felt.drawing)
    while drawing:
        pick_for_list(felt, terms, drawing)
        _draw_cards(felt, strategy, drawing)
        count_drawn_cards(felt, terms, drawing)
        _next_decisions(felt, terms, strategy, drawing)
        drawing = keep_drawing(felt, drawing)
    for lane in range(LANES):
        felt.chosen[lane] = felt.wishes[lane] & SPLIT > 0
    for place in range(list_chosen(felt, felt.few)):
        _split(felt, terms, strategy, felt.few[place], seat)
    _finish(felt, strategy, seat)


@kernel_part
def _first_decisions(felt: Felt, terms: Terms, strategy: Strategy, seat: int) -> None:
    face, openings = strategy.face, strategy.openings
    ups = felt.opening[u64(terms.seats)]
    firsts, seconds = felt.opening[u64(seat)], felt.opening[u64(seat + terms.seats + 1)]
    for lane in range(LANES):
        up = felt.up_face[lane] = face[ups[lane]]
        felt.state[lane] = openings[up, face[firsts[lane]], face[seconds[lane]]]
    for lane in range(LANES):
        felt.wishes[lane] = u8(felt.state[lane]) * felt.may_act[lane]
        felt.state[lane] >>= PLAY_BITS
    for lane in range(LANES if terms.has_indexes else 0):
        felt.wishes[lane] = by_index(felt, terms, strategy, lane, felt.wishes[lane])
    for lane in range(LANES):
        surrenders, doubles = felt.wishes[lane] & SURRENDER > 0, felt.wishes[lane] & DOUBLE > 0
        felt.manner[lane] = SURRENDERED if surrenders else DOUBLED if doubles else AS_DEALT
        felt.row[lane] = _row(felt, strategy, lane, NO_MORE_CARDS if doubles else UNSPLIT)
        felt.split_marks[lane] = 0


@kernel_part
def _draw_cards(felt: Felt, strategy: Strategy, drawing: int) -> None:
    for place in range(drawing):
        lane = felt.drawing[place]
        felt.draws_again[place] = _add_card(felt, strategy, lane, draw_picked(felt, place, lane))


@kernel_part
def _next_decisions(felt: Felt, terms: Terms, strategy: Strategy, drawing: int) -> None:
    """`felt.draws_again` comes with each hand's play in it."""
    plays = felt.draws_again
    for place in range(drawing if terms.has_indexes else 0):
        plays[place] = by_index(felt, terms, strategy, felt.drawing[place], plays[place])
    for place in range(drawing):
        plays[place] &= HIT


@kernel_part
def _add_card(felt: Felt, strategy: Strategy, lane: int, card: int) -> int:
    state = felt.state[lane] = strategy.after[felt.state[lane], strategy.face[card]]
    return int(strategy.plays[felt.row[lane] + state])


@kernel_part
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
        card = draw_face_up(felt, terms, lane)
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
        wishes = _add_card(felt, strategy, lane, draw_face_up(felt, terms, lane))
        if doubles:
            break
        if terms.has_indexes:
            wishes = by_index(felt, terms, strategy, lane, wishes)


@kernel_part
def _set_aside(felt: Felt, strategy: Strategy, lane: int) -> None:
    hand, more = _finished(felt, strategy, lane), felt.more_hands_made
    felt.more_hands[more, 0], felt.more_hands[more, 1] = hand, lane
    felt.more_hands_made += 1
    felt.split_marks[lane] |= hand & ~PROFIT_ROW


@kernel_part
def _finish(felt: Felt, strategy: Strategy, seat: int) -> None:
    hands = felt.hands[u64(seat)]
    for lane in range(LANES):
        hands[lane] = _finished(felt, strategy, lane)
    for lane in range(LANES):
        hands[lane] |= felt.split_marks[lane]
        felt.dealer_plays[lane] |= hands[lane] & AWAITS_DEALER > 0


@kernel_part
def _finished(felt: Felt, strategy: Strategy, lane: int) -> int:
    hand: int = strategy.endings[MANNERS * felt.state[lane] + felt.manner[lane]]
    return hand


@kernel_part
def _row(felt: Felt, strategy: Strategy, lane: int, row: int) -> int:
    return u32(row * strategy.row_size) + u32(felt.up_face[lane] * strategy.states)
