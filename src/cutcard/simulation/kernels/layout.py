"""What the kernels read and write. A card is its place in `DECK`; money is in whole chips."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.dealer import OUTCOMES
from cutcard.maths.hands import VALUES
from cutcard.rules.cards import DECK
from cutcard.rules.game import MAX_SIDE_BETS, SEATS
from cutcard.rules.side_bets import MAX_DECKS, MAX_LINES
from cutcard.simulation.kernels.records import U8, U32, U64, Record, Whole

LANES = 256  # A list of lanes is bytes.
GROUPS = 32  # Of lanes. They share no shoe, so their results are independent.
STREAMS = LANES // 2  # Of random numbers.
WORDS = 3 * LANES  # Random words made at a time, two numbers each: about what a round takes.
CARDS = len(DECK)
CARDS_A_VISIT = 4  # Of the opening deal, since a shoe has left the cache by the next visit.
MOST_SEATS, MOST_HANDS = len(SEATS), 4
_MOST_CARDS = MAX_DECKS * CARDS
_LINE = 64  # Bytes in a cache line, and room for a row of cards.
_SHOE_ROOM = 7 * _LINE  # An odd number of lines, so that shoes do not fight for cache sets.

# What a player wishes to do. The same bits, shifted by LEGAL, say what the table allows.
HIT, DOUBLE, SURRENDER, SPLIT = 1, 2, 4, 8
LEGAL, WISHES, PLAY_BITS = 4, 15, 8
# How a finished hand was played.
AS_DEALT, DOUBLED, SURRENDERED, FROM_SPLIT = range(4)
MANNERS = 4
# Rows of `Strategy.plays`; those of split hands follow.
NO_MORE_CARDS, UNSPLIT = 0, 1
# A finished hand is its row of `Strategy.profit`, under marks. The first is that it waits for the
# dealer, and the others say which total it bust with.
AWAITS_DEALER = 1 << 16
PROFIT_ROW = AWAITS_DEALER - 1

# The dealer's states start with the outcomes, and go on to those that take a card.
BLACKJACK_UNDER_ACE = OUTCOMES
DEALER_ENDS = NO_DEALER_CARDS = OUTCOMES + 1
NOT_PLAYED_OUT = DEALER_ENDS  # Stands for all of those, once no hand waits for the dealer.
DEALER_STATES = 128

# Counts are kept side by side in one integer, each offset so that it is never negative.
MOST_COUNTS, COUNT_BITS = 4, 15
COUNT_OFFSET = 1 << COUNT_BITS - 1
# A count is looked up by its level, which is the count plus LEVEL_ZERO.
LEVELS, LEVEL_ZERO = 256, 128
INDEX_CELLS = 64

# The rows of anything kept by bet.
ALL_BETS, MAIN_BET, INSURANCE_BET, FIRST_SIDE_BET = range(4)
BETS = FIRST_SIDE_BET + MAX_SIDE_BETS
# After a side bet's lines come these two ways to end.
NO_LINE, SEAT_PUSH = MAX_LINES, MAX_LINES + 1
LINES = MAX_LINES + 2
SUIT_BITS = 4
# The columns of a breakdown, whose rows are the levels of a count and then the up-card's values.
OFFERED, MADE, UNITS, NET = range(4)


class Felt(Record):
    """The shoes, and the round in play on each."""

    generators: Annotated[U64, np.uint64, 4, STREAMS]
    random: Annotated[U64, np.uint64, WORDS]
    shoes: Annotated[U8, np.uint8, LANES, _SHOE_ROOM]
    spare: Annotated[U8, np.uint8, _SHOE_ROOM]  # For moving cards about.
    left: Annotated[U32, np.uint32, LANES]
    left_before: Annotated[U32, np.uint32, LANES]  # Where this round's cards end.
    left_for_dealer: Annotated[U32, np.uint32, LANES]  # Where the dealer's draws start.
    ran_dry: Annotated[U8, np.uint8, LANES]
    to_burn: Annotated[U32, np.uint32, LANES]  # Cards to deal face up before the first round.
    picks: Annotated[U32, np.uint32, CARDS_A_VISIT, LANES]  # Places of cards about to be drawn.
    picked_from: Annotated[U32, np.uint32, LANES]  # `left`, by place in `drawing`.
    visit: Annotated[U32, np.uint32, LANES]  # The cards of one visit, the first highest.
    running: Annotated[Ints, np.int64, LANES]

    opening: Annotated[U8, np.uint8, 2 * MOST_SEATS + 2, LANES]  # In the order dealt.
    up_face: Annotated[U32, np.uint32, LANES]
    up_value: Annotated[U8, np.uint8, LANES]
    dealer: Annotated[U32, np.uint32, LANES]
    may_act: Annotated[U32, np.uint32, LANES]  # Not once a peek has ended the round.
    dealer_plays: Annotated[U32, np.uint32, LANES]

    # Lists of lanes, with room to write past the end, and what they are made from.
    chosen: Annotated[U8, np.uint8, LANES]
    drawing: Annotated[U8, np.uint8, LANES + _LINE]
    few: Annotated[U8, np.uint8, LANES + _LINE]  # Those that split, or are offered insurance.
    draws_again: Annotated[U32, np.uint32, LANES]  # By place in `drawing`.
    # The hand in play.
    state: Annotated[U32, np.uint32, LANES]
    row: Annotated[U32, np.uint32, LANES]  # Where its decisions start in `Strategy.plays`.
    wishes: Annotated[U32, np.uint32, LANES]
    manner: Annotated[U32, np.uint32, LANES]
    split_marks: Annotated[U32, np.uint32, LANES]  # Those of the seat's earlier hands.

    # Finished hands, as in `Strategy.endings`: each seat's last, then any others with its lane.
    hands: Annotated[U32, np.uint32, MOST_SEATS, LANES]
    more_hands: Annotated[U32, np.uint32, MOST_SEATS * (MOST_HANDS - 1) * LANES, 2]

    seen: Annotated[U32, np.uint32, BETS, LANES]  # A side bet's state, over the suits it has seen.
    line: Annotated[U8, np.uint8, LANES]  # That the side bet being settled ends on.
    level: Annotated[U8, np.uint8, BETS, LANES]  # Of the count that the bet was sized by.
    units: Annotated[Ints, np.int64, BETS, LANES]  # On each spot.
    net: Annotated[Ints, np.int64, BETS, LANES]
    stakes: Annotated[U32, np.uint32, LANES]  # Main bets, doubles and splits.

    # The small fields come last, so that the rest start on cache lines.
    random_left: Whole
    more_hands_made: Whole
    parted: Annotated[U32, np.uint32, MOST_HANDS, 2]  # Split hands to come: first face, and row.


class Tally(Record):
    """Sums over the rounds played, by group of lanes."""

    made: Annotated[Ints, np.int64, BETS, GROUPS]
    units: Annotated[Ints, np.int64, BETS, GROUPS]
    net: Annotated[Ints, np.int64, BETS, GROUPS]
    squares: Annotated[Floats, np.float64, BETS, GROUPS]
    won: Annotated[Ints, np.int64, BETS, GROUPS]
    lost: Annotated[Ints, np.int64, BETS, GROUPS]
    staked: Annotated[Ints, np.int64, GROUPS]  # Units on the main bet, with doubles and splits.
    lines: Annotated[Ints, np.int64, BETS, LINES, GROUPS]
    largest: Annotated[Ints, np.int64, BETS]


class Terms(Record):
    """The table's rules and the player's plan, as far as no reveal changes them."""

    shoe_size: Whole
    cut_card: Whole
    seats: Whole
    peeks_under_ten: Whole
    peeks_under_ace: Whole
    dealer_opens: Annotated[U8, np.uint8, CARDS, _LINE]  # [up-card, hole card]: a state.
    dealer_after: Annotated[U8, np.uint8, DEALER_STATES, _LINE]  # [state, card]
    needs_up_value: Whole
    value: Annotated[U8, np.uint8, CARDS]
    most_hands: Annotated[U8, np.uint8, VALUES]

    counts: Whole  # Whether any card has a tag.
    fresh_running: Whole
    tags: Annotated[Ints, np.int64, CARDS]
    scale: Annotated[Floats, np.float64, MOST_COUNTS, _MOST_CARDS + 1]  # [count, cards unseen]
    ramp: Annotated[Ints, np.int64, LEVELS]
    leaves_below: Whole  # A level; 0 for never.
    insures_from: Whole  # A level; LEVELS for never.
    insurance: Annotated[Ints, np.int64, 2]  # Chips a unit of main bet: lost, won.
    has_indexes: Whole
    # [up-card's value, cell, level]: the wishes, over the bits that they replace.
    indexes: Annotated[U8, np.uint8, VALUES, INDEX_CELLS, LEVELS]


class Strategy(NamedTuple):
    """How hands are played and paid under one reveal. A face is a card as the main bet sees it."""

    face: U8  # [card]
    after: U32  # [state, face]; state 0 has no cards.
    plays: U8  # [row, up-card's face, state], flat: wishes and what is legal.
    states: int
    row_size: int
    openings: U32  # [up-card's face, first face, second face]: the state, over its play.
    split_into: U8  # Likewise: the most hands wished for.
    split_row: U8  # [face of the card it was split from]
    resplit_row: U8  # [value]
    index_cell: U8  # [state]
    endings: U32  # [state, manner], flat: the finished hand.
    profit: Ints  # [row, dealer's outcome]: chips a unit.


class SideBetTerms(Record):
    """One side bet. A set of lines has a bit for each of their cases, the best paid lowest."""

    spots: Whole
    at_seat: Whole  # Whether it looks at each seat's own cards.
    places: Annotated[Ints, np.int64, 4]  # Of the cards it looks at in the first seat's opening.
    place_count: Whole
    follows_dealer: Whole
    first_state: Whole
    by_upcard: Annotated[Ints, np.int64, CARDS]
    by_suits: Annotated[Ints, np.int64, 1 << SUIT_BITS]
    by_blackjack: Annotated[Ints, np.int64, 2]
    asks_seat: Whole
    by_seat: Annotated[Ints, np.int64, CARDS, CARDS]
    by_matches: Annotated[Ints, np.int64, 3, 3]  # [seat cards of the up-card's rank, its copies]
    pushing_mark: Whole
    line_count: Whole
    line_of_case: Annotated[U8, np.uint8, LINES]
    profit: Annotated[Ints, np.int64, LINES]  # Chips a unit.

    after_deal: Whole
    counted: Whole
    count_used: Whole
    ramp: Annotated[Ints, np.int64, LEVELS]
    on_upcard: Annotated[U8, np.uint8, CARDS]
    cap: Whole  # Times the main bet.


class SideBets(NamedTuple):
    terms: NDArray[Any]  # Of `SideBetTerms`.
    following_dealer: U8  # The rows of the bets that look at the dealer's finished hand.
    after: U32  # [state, card]: the next state, over the card's suit.
    lines: Ints  # [state]: those that hold, once the bet has seen all its cards.
