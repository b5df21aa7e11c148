"""The most that a seat can make of each hand, if it could choose every card.

No hand holds more of a card than the shoe does. Its other hands and the dealer's might, between
them, so the figures are upper bounds until cards are found for them.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled import tables
from cutcard.maths.compiled.classed_game import BUST, GIVEN_UP
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.hands import ACE, counts_of, value_counts
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.hand import Stake

NEVER, TIE = -np.inf, 1e-9
# What is done with a hand. Of equals, the first is chosen.
STAND, GIVE_UP, DOUBLE, FREE_DOUBLE, HIT = range(5)

# From a stake and its profit, [ending, case, part], to what is sought, [ending, case].
# The endings are the compiled game's hands, then giving up, then a bust.
Worth = Callable[[Stake, Floats], Floats]


class Split(NamedTuple):
    worth: Floats  # [first kind, second kind, case]
    parts: tuple[tuple[Stake, int], ...]  # Each with the most hands that it may become.


class Play(NamedTuple):
    """Of one stake, without splitting it. Each is by [layer, ending, case]."""

    worth: Floats
    choice: Ints


class BestHands:
    """A case is a way for the dealer's hand to start and end. All the table's hands share it."""

    def __init__(self, game: Game, worth: Worth, insures: bool = True) -> None:
        self.game, self._worth = game, worth
        self.model = model = tables.compiled(game)
        hands, dealer, shoe = model.hands, model.dealer, game.decks * value_counts(game.deck)
        copies = [game.decks * len(cards) for _, cards in model.kinds]
        self._fits = (hands.counts <= shoe).all(axis=1) & (hands.kinds <= copies).all(axis=1)
        self._pairs = hands.after[hands.after[0]]  # [first kind, second kind]

        # [dealer's hand, start]: in proportion to its chance, near enough.
        counts = counts_of(dealer.keys)
        likely = ((shoe / shoe.sum()) ** counts * (counts <= shoe)).prod(axis=1)
        self.dealer_weights = dealer.orders * likely[:, None]
        cases = {}
        for start, outcome in np.ndindex(len(dealer.starts), len(dealer.examples)):
            if self.dealer_weights[dealer.outcome == outcome, start].any():
                apart = start if outcome == DEALER_BLACKJACK else model.upcards_alike[start]
                cases[apart, model.asks_early[start], outcome] = start, outcome
        self.starts, self.outcomes = np.array(list(cases.values())).T

        blackjack = self.outcomes == DEALER_BLACKJACK
        self._is_played = ~(blackjack & model.peeks[self.starts])
        insured = blackjack & [model.upcards[start].is_ace for start in self.starts]
        self.insurance = insured * float(game.insurance.profit / 2 if game.insurance else 0)
        self.insurance *= insures
        self.of_pairs, self.splits = cache(self._of_pairs), cache(self._splits)
        self.play = cache(self._play)
        self.by_case = self.of_pairs(Stake(), game.max_split_hands).max(axis=(0, 1))
        self.by_case += self.insurance

    @property
    def most(self) -> Fraction:
        """In opening bets. A seat that cannot win is taken to break even."""
        step = self.game.step(MAIN)
        return Fraction(round(max(self.by_case.max(), 0) * step), step)

    def _of_pairs(self, stake: Stake, hands: int) -> Floats:
        """[first kind, second kind, case], for two cards that may become so many hands."""
        unsplit = self.play(stake).worth[0][self._pairs]
        best: Floats = np.max([unsplit, *(s.worth for s in self.splits(stake, hands))], axis=0)
        return best

    def _splits(self, stake: Stake, hands: int) -> list[Split]:
        moves, found = self._moves(stake)[0][self.model.rows[self._pairs]], []
        for first, free, aces in product(range(1, hands), (False, True), (False, True)):
            may = _allows(moves, tables.MAY_SPLIT, tables.FREE_SPLIT, free)
            may &= ((self.model.values == ACE) == aces)[:, None, None]
            if may.any():
                parts = tuple(zip(stake.parted(free, aces), (first, hands - first), strict=True))
                kept, new = (self.of_pairs(*part).max(axis=1) for part in parts)
                found.append(Split(np.where(may, kept[:, None] + new, NEVER), parts))
        return found

    def _moves(self, stake: Stake) -> Ints:
        """[layer, row, case]"""
        moves: Ints = self.model.ladder(stake).moves[:, :, self.starts] * self._is_played
        return moves

    def _play(self, stake: Stake) -> Play:
        ladder, rows, hands = self.model.ladder(stake), self.model.rows, self.model.hands
        profit = np.moveaxis(ladder.profit[:, :, self.starts, :, self.outcomes], 0, 2)
        endings = np.append(rows, (GIVEN_UP, BUST))
        worth = np.array(list(map(self._worth, ladder.stakes, profit[:, endings])))
        worth[:, np.flatnonzero(~self._fits)] = NEVER
        choice = np.full(worth.shape, STAND)

        def weigh(chosen: int, may: Bools, among: Ints, leads_to: Floats | None = None) -> None:
            """`may` is by row. A move draws a card if it `leads_to` hands of some worth."""
            if (among := among[may[rows[among]].any(axis=1)]).size:
                drawn = hands.after[among].T
                then = worth[layer, -2] if leads_to is None else leads_to[drawn].max(axis=0)
                is_better = may[rows[among]] & (then > worth[layer, among] + TIE)
                worth[layer, among] = np.where(is_better, then, worth[layer, among])
                choice[layer, among] = np.where(is_better, chosen, choice[layer, among])

        every = np.flatnonzero(self._fits)
        by_size = np.split(every, np.flatnonzero(np.diff(hands.size[every])) + 1)
        for layer, moves in reversed(list(enumerate(self._moves(stake)))):
            weigh(GIVE_UP, moves & tables.MAY_GIVE_UP > 0, every)
            for free, higher in enumerate(ladder.doubled[layer]):
                may = _allows(moves, tables.MAY_DOUBLE, tables.FREE_DOUBLE, free)
                weigh(DOUBLE + free, may, every, worth[higher])
            for level in reversed(by_size) if (may := moves & tables.MAY_HIT > 0).any() else ():
                weigh(HIT, may, level, worth[layer])
        return Play(worth, choice)


def _allows(moves: Ints, may: int, is_free: int, free: int) -> Bools:
    allowed: Bools = moves & (may | is_free) == may | is_free * free
    return allowed


def profit_with(times: Floats, price: float = 0) -> Worth:
    """`times` is the most multiplier that each hand can hold. Each unit of it costs `price`."""
    times = np.pad(times, (0, 2))[:, None]

    def worth(_: Stake, profit: Floats) -> Floats:
        held = profit[..., tables.HELD] + np.maximum(profit[..., tables.TIMES] - price, 0) * times
        return np.maximum(profit[..., tables.PLAIN], np.where(times > 0, held, NEVER))

    return worth


def most_free_stakes(game: Game) -> BestHands:
    return BestHands(game, lambda stake, profit: np.full(profit.shape[:2], stake.free + 0.0), False)
