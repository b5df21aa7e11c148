"""What insurance and each side bet win for a player who knows every card that has been shown.

A bet is valued from the unseen cards, so this has none of the noise of wins and losses.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.hands import ACE, CARD_VALUES, TEN
from cutcard.rules.cards import DECK
from cutcard.rules.game import Game
from cutcard.simulation.kernels.layout import LANES, MAIN_BET, Felt
from cutcard.studies.countability.removal_effects import CountedBet
from cutcard.studies.countability.sampled_shoes import copies_left

_INSURANCE_COSTS = 0.5  # Of the main bet.


class UnseenCards(NamedTuple):
    """Arrays run [round] or [round, card]. A shoe has its up-card in it, as `SideBetEv` expects."""

    level: Ints  # Of the count before the deal.
    is_open: Bools  # No peek ended the round.
    upcard: Floats
    hole_card: Floats
    before_deal: Floats
    at_insurance: Floats
    at_last_call: Floats

    @classmethod
    def of(cls, felt: Felt, seats: int) -> Self:
        """The round just played in each lane, unless it ran dry and mixed in the discards."""
        opening = felt.opening[: 2 * seats + 2]
        upcard, hole_card = np.eye(len(DECK))[opening[[seats, -1]]]
        before_deal = copies_left(felt, felt.left_before).astype(float)
        at_insurance = before_deal + upcard + hole_card
        for cards in opening:
            at_insurance[np.arange(LANES), cards] -= 1
        at_last_call = copies_left(felt, felt.left_for_dealer) + upcard + hole_card
        level, is_open = felt.level[MAIN_BET], felt.may_act > 0
        every = level, is_open, upcard, hole_card, before_deal, at_insurance, at_last_call
        return cls._make(each[felt.ran_dry == 0] for each in every)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def evs(self, game: Game, side_bets: Sequence[CountedBet]) -> Iterator[Floats]:
        """[round], for insurance on a main bet of one unit, and then for a unit on each bet."""
        unseen = self.at_insurance - self.upcard
        tens = unseen @ (CARD_VALUES == TEN) / unseen.sum(axis=1)
        stake = _INSURANCE_COSTS * self.upcard @ (CARD_VALUES == ACE)
        yield stake * (float(game.insurance.profit + 1) * tens - 1 if game.insurance else 0)
        for bet in side_bets:
            yield self._after_deal(game, bet) if bet.after_deal else bet.ev(self.before_deal)

    def _after_deal(self, game: Game, bet: CountedBet) -> Floats:
        ev, is_open = np.zeros(len(self.level)), self.is_open
        second = self.hole_card[is_open] if game.dealer_cards_face_up else None
        ev[is_open] = bet.ev(self.at_last_call[is_open], self.upcard[is_open], second)
        return ev
