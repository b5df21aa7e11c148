"""What each class of hand may do and what it wins, for each state of its stake.

The tables are filled by asking the rules about one example of each class.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled.classed_game import FIRST_CLASS, GIVEN_UP, ClassedGame, Example
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.hands import ACE, TEN
from cutcard.rules.cards import Card, read_cards
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet import moves
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.settling import Verdict, verdicts
from cutcard.rules.summary import FRESH_SHOE_KEYS

# Bits. To give up is to surrender, or to rescue a doubled hand. A hand that WAITS is compared with
# the dealer's if it stands.
MAY_HIT, MAY_DOUBLE, MAY_GIVE_UP, MAY_SPLIT, FREE_DOUBLE, FREE_SPLIT, WAITS = (
    1 << bit for bit in range(7)
)
# Profit is PLAIN for a hand without a multiplier card, and otherwise HELD + TIMES × its multiplier.
PLAIN, HELD, TIMES = range(3)

_BITS = {
    Move.HIT: (MAY_HIT, 0),
    Move.DOUBLE: (MAY_DOUBLE, FREE_DOUBLE),
    Move.SPLIT: (MAY_SPLIT, FREE_SPLIT),
    Move.SURRENDER: (MAY_GIVE_UP, 0),
    Move.RESCUE: (MAY_GIVE_UP, 0),
}
_Verdicts = tuple[Verdict, Verdict]  # Without a multiplier card, and with one.


class Ladder(NamedTuple):
    """A stake, which is layer 0, and all that doubling can make of it."""

    stakes: list[Stake]  # [layer]
    doubled: Ints  # [layer, whether free]: the layer after a double, where there can be one.
    moves: Ints  # [layer, row, start]
    profit: Floats  # [layer, row, start, part, outcome], in opening bets; 0 if it cannot happen.


class CompiledGame(ClassedGame):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # [start]: whether a dealer blackjack ends the round before the play.
        self.peeks: Bools = np.array([game.peeks_under(up) for up in self.upcards])
        self.peeks |= game.dealer_cards_face_up
        self.asks_early: Bools = np.array([moves.asks_before_peek(game, up) for up in self.upcards])
        # [row]: whether a hand may ever take a card. One too short to play does.
        self.goes_on: Bools = np.array([True, False, *map(self._may_go_on, self.examples)])
        self._endings = [Example(read_cards("Ks Qs Js"), game), *self.examples[:1], *self.examples]
        asked = ("split", "blackjack"), ("split_aces",), ("doubled",)  # As in `Stake.tested`.
        self._asked = [any(line.when.asks(*tests) for line in game.main_lines) for tests in asked]
        self._ladders: dict[Stake, Ladder] = {}
        self._judged: dict[Hashable, tuple[list[_Verdicts], Ints]] = {}

    def ladder(self, stake: Stake) -> Ladder:
        if stake not in self._ladders:
            stakes, legal, doubled = [stake], [], []
            for each in stakes:  # It grows as it is read.
                legal.append(self._moves(each))
                doubled.append([0, 0])
                for free in (False, True):
                    if np.any(
                        legal[-1] & (MAY_DOUBLE | FREE_DOUBLE) == MAY_DOUBLE | free * FREE_DOUBLE
                    ):
                        doubled[-1][free] = len(stakes)
                        stakes.append(each.doubled(free))
            profit = np.array(list(map(self._profit, stakes)))
            profit[:, GIVEN_UP] *= np.any(np.array(legal) & MAY_GIVE_UP, axis=1)[..., None, None]
            self._ladders[stake] = Ladder(stakes, np.array(doubled), np.array(legal), profit)
        return self._ladders[stake]

    def _by_start(self, alike: Sequence[Hashable], column: Callable[[Card], ArrayLike]) -> Floats:
        """[row, start, ...], asking once for all the starts that are alike."""
        upcards = dict(zip(alike, self.upcards, strict=True))
        columns = {kind: column(upcard) for kind, upcard in upcards.items()}
        return np.array([columns[kind] for kind in alike]).swapaxes(0, 1)

    def _may_go_on(self, example: Example) -> bool:
        upcards = dict(zip(self.upcards_alike, self.upcards, strict=True)).values()
        splits = (False, False), (True, False), (True, True)
        stakes = (Stake(doubles=n, split=a, split_aces=b) for n in (0, 1) for a, b in splits)
        hands = (Holding(example.cards, stake, up) for stake in stakes for up in upcards)
        return not all(moves.ends_by_itself(example.game, hand) for hand in hands)

    def _moves(self, stake: Stake) -> Ints:
        def column(upcard: Card) -> list[int]:
            legal = (_bits(game, Holding(cards, stake, upcard)) for cards, game in self.examples)
            return [0] * FIRST_CLASS + list(legal)

        alike = list(zip(self.upcards_alike, self.asks_early, strict=True))
        return self._by_start(alike, column).astype(np.int64)

    def _profit(self, stake: Stake) -> Floats:
        profit = self._by_start(self.upcards_alike, lambda up: self._without_blackjack(stake, up))
        profit = np.insert(profit, DEALER_BLACKJACK, 0, axis=-1)
        blackjack = [self.dealer.examples[DEALER_BLACKJACK]]
        for place, start in enumerate(self.dealer.starts):
            can_be_met = stake == Stake() or not self.peeks[place]
            if can_be_met and start in ((ACE,), (TEN,), (ACE, TEN)):
                found = list(self._verdicts(stake, self.upcards[place], blackjack))
                profit[:, place, :, DEALER_BLACKJACK] = _parts(found, stake)
        return profit

    def _without_blackjack(self, stake: Stake, upcard: Card) -> Floats:
        """[row, part, the other outcomes]"""
        tested = upcard, *compress(stake.tested, self._asked)
        if tested not in self._judged:
            found: dict[_Verdicts, int] = {}
            every = self._verdicts(stake, upcard, self.dealer.examples[DEALER_BLACKJACK + 1 :])
            places = [found.setdefault(each, len(found)) for each in every]
            self._judged[tested] = list(found), np.reshape(places, (len(self._endings), -1))
        kinds, table = self._judged[tested]
        parts: Floats = _parts(kinds, stake)[table]
        return parts.swapaxes(1, 2)

    def _verdicts(
        self, stake: Stake, up: Card, dealers: Sequence[tuple[Card, ...]]
    ) -> Iterator[_Verdicts]:
        """Row by row, against each of the dealer's hands."""
        for row, (cards, game) in enumerate(self._endings):
            plain = held = verdicts(game, Holding(cards, stake, up), dealers, row == GIVEN_UP)
            if game.multipliers:
                held = verdicts(game, Holding(cards, stake, up, True), dealers, row == GIVEN_UP)
            for a, b in zip(plain, held, strict=True):
                yield a._replace(line=None), b._replace(line=None)  # A line cannot be hashed.


def _bits(game: Game, hand: Holding) -> int:
    bits = 0 if moves.ending_line(game, hand) else WAITS
    for move, (may, free) in () if moves.ends_by_itself(game, hand) else _BITS.items():
        if not moves.why_not(game, hand, move, hands=1 + hand.stake.split):
            bits |= may | free * moves.is_free(game, hand, move)
    return bits


def _parts(judged: list[_Verdicts], stake: Stake) -> Floats:
    """[verdict, part]"""
    found = {}
    for plain, held in set(judged):
        at_0, at_1 = (held.returned(stake, Fraction(times)) for times in (0, 1))
        parts = plain.returned(stake) - stake.cash, at_0 - stake.cash, at_1 - at_0
        found[plain, held] = list(map(float, parts))
    return np.array([found[each] for each in judged])


def _rules_of_play(game: Game) -> Hashable:
    return game.model_dump_json(include=FRESH_SHOE_KEYS - {"decks"}), not game.multipliers


@cached(LRUCache(32), key=_rules_of_play, lock=Lock())
def compiled(game: Game) -> CompiledGame:
    """Shared by games that differ only in their decks, reveals, side bets and the like."""
    return CompiledGame(game)
