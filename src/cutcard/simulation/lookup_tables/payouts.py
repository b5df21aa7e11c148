"""What each finished hand is paid against each hand of the dealer's."""

from itertools import product

import numpy as np

from cutcard.maths.arrays import Ints
from cutcard.maths.dealer import DEALER_BLACKJACK, LONGER_BUST, THREE_CARD_BUST
from cutcard.maths.main_bet.kernels import CHARLIE, STRENGTHS
from cutcard.maths.main_bet.states import sets_of
from cutcard.maths.reveals.shapes import in_order
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal
from cutcard.simulation.kernels.layout import (
    AWAITS_DEALER,
    BLACKJACK_UNDER_ACE,
    DOUBLED,
    FROM_SPLIT,
    MANNERS,
    NOT_PLAYED_OUT,
    SURRENDERED,
)
from cutcard.simulation.kernels.records import U32

# A hand ends as a bust of some total, or as some multiplier cards held and a rank: one of the
# solver's strengths, or 21 in two cards.
BUST_TOTALS = range(BLACKJACK + 1, BLACKJACK + 10)
TWO_CARD_21 = STRENGTHS
RANKS = STRENGTHS + 1
_ANY_21 = CHARLIE - 1
_DEALER_HANDS = NOT_PLAYED_OUT + 1


def bust_mark(total: int) -> int:
    return AWAITS_DEALER << 1 + BUST_TOTALS.index(total)


class Payouts:
    def __init__(self, game: Game, chips: int) -> None:
        self._game, self._chips = game, chips
        shape = RANKS, MANNERS, _DEALER_HANDS
        cases = list(product(*map(range, shape)))
        self._plain = np.reshape([self._profit(False, *case) for case in cases], shape)
        self._holding = np.reshape([self._profit(True, *case) for case in cases], shape)
        self._stakes = np.where(np.arange(MANNERS) == DOUBLED, 2, 1)[:, None]

    def profit(self, reveal: Reveal) -> Ints:
        """[ending and manner, dealer's outcome]"""
        times = [int(shown.times * self._chips) for shown in in_order(reveal)]
        by_held = sets_of((0,) * len(times))[1:] @ np.array(times, np.int64)
        # A multiplier includes the stake.
        multiplied = self._stakes * (by_held[:, None, None, None] - self._chips)
        holding = np.where(self._holding > 0, multiplied, self._holding)
        busts = np.broadcast_to(-self._chips * self._stakes, (len(BUST_TOTALS), *holding.shape[2:]))
        rows = (part.reshape(-1, _DEALER_HANDS) for part in (busts, self._plain, holding))
        return np.concatenate(list(rows))

    def marks(self, reveal: Reveal) -> U32:
        """[ending and manner]"""
        busts = np.repeat([bust_mark(total) for total in BUST_TOTALS], MANNERS)
        waits = [
            AWAITS_DEALER * (manner != SURRENDERED and not _wins_outright(rank, manner))
            for rank, manner in product(range(RANKS), range(MANNERS))
        ]
        return np.concatenate([busts, np.tile(waits, 1 << len(reveal))]).astype(np.uint32)

    def _profit(self, holds: bool, rank: int, manner: int, dealer: int) -> int:
        """In chips, before any multiplier; `holds` is whether the hand has such a card."""
        game, bet = self._game, self._chips
        stake = 2 * bet if manner == DOUBLED else bet
        if dealer in (DEALER_BLACKJACK, BLACKJACK_UNDER_ACE):
            if _is_blackjack(rank, manner):
                return 0
            double_returned = game.double_returned_against_ten and dealer == DEALER_BLACKJACK
            return -bet if double_returned else -stake
        if manner == SURRENDERED:
            return -bet // 2
        if _is_blackjack(rank, manner):
            return game.blackjack_pays.returned(bet) - bet
        if rank == CHARLIE or dealer == LONGER_BUST:
            return stake
        if dealer == THREE_CARD_BUST:
            return 0 if game.three_card_bust_pushes and not holds else stake
        # Strength 1 is 17, which is the dealer's outcome 0.
        return stake * int(np.sign((_ANY_21 if rank == TWO_CARD_21 else rank) - 1 - dealer))


def _is_blackjack(rank: int, manner: int) -> bool:
    return rank == TWO_CARD_21 and manner != FROM_SPLIT


def _wins_outright(rank: int, manner: int) -> bool:
    return rank == CHARLIE or _is_blackjack(rank, manner)
