"""A game's hands, sorted into the classes that its rules tell apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from cutcard.maths.arrays import Bools, Ints
from cutcard.maths.compiled.dealer_hands import dealer_hands
from cutcard.maths.compiled.hands import every_hand
from cutcard.maths.compiled.sorting import Sorter, classes_by
from cutcard.maths.hands import ONE_OF_EACH, VALUES, value_of
from cutcard.rules.cards import BLACKJACK, Card
from cutcard.rules.conditions import CardTests, Span
from cutcard.rules.game import DEALER_STANDS_ON, Game
from cutcard.rules.main_bet.exact_cards import Kind, kinds_of, watch_for, watched_pools
from cutcard.rules.main_bet.lines import HandCondition, LineCondition, LineTests
from cutcard.rules.main_bet.solvable import WHEN_KEYS, watches_of
from cutcard.rules.patterns import cards_like

# A hand's row in a table is its class, after these two ways to end that need no cards.
BUST, GIVEN_UP, FIRST_CLASS = range(3)

_When = TypeVar("_When", HandCondition, LineCondition)


class Example(NamedTuple):
    """One hand of a class, and the rules to judge it by."""

    cards: tuple[Card, ...]
    game: Game


class ClassedGame:
    def __init__(self, game: Game) -> None:
        self.game = game
        watches = [watch for each in watches_of(game).values() for watch in each]
        self.kinds = _with_every_value(kinds_of(watches, game.deck))
        self.kind_of = {card: place for place, (_, kind) in enumerate(self.kinds) for card in kind}
        self.values = np.array([value for value, _ in self.kinds])  # [kind]
        held = {value_of(card): card for card in reversed(game.deck)}
        self.one_of_each = [held.get(value, card) for value, card in enumerate(ONE_OF_EACH)]

        pools = watched_pools(watches, [kind for _, kind in self.kinds])
        self.hands = every_hand(self.values.tolist(), pools)
        tests = [tests for case, _ in _cases(game) for tests in case]
        self.dealer = dealer_hands(
            game, (t.dealer for t in tests if isinstance(t, LineTests) and t.dealer), self.cards_of
        )
        self.upcards = [self.one_of_each[start[0]] for start in self.dealer.starts]  # [start]
        named = {cards_like(*each.upcard) for each in tests if each.upcard}
        self.upcards_alike = [tuple(card in cards for cards in named) for card in self.upcards]

        self._sorter = Sorter(self.hands.counts, self.cards_in)
        firsts, classes = classes_by(self._features(game))
        self.rows: Ints = np.where(self.hands.size < 2, BUST, classes + FIRST_CLASS - 1)  # [hand]
        by_values = _by_values_alone(game) if watches else game
        self.examples = [  # From FIRST_CLASS on. The class of hands too short to play is dropped.
            Example(self.cards_in(hand), game if self.hands.exact[hand] else by_values)
            for hand in firsts[1:]
        ]

    def cards_of(self, counts: Ints) -> tuple[Card, ...]:
        """Some cards with these value counts."""
        return tuple(self.one_of_each[value] for value in np.repeat(range(VALUES), counts))

    def cards_in(self, hand: int) -> tuple[Card, ...]:
        """Some cards that make this hand, or at least its values."""
        if not self.hands.exact[hand]:
            return self.cards_of(self.hands.counts[hand])
        kinds = np.repeat(range(len(self.kinds)), self.hands.kinds[hand])
        return tuple(self.kinds[kind][1][0] for kind in kinds)

    def hand_of(self, cards: Iterable[Card]) -> int:
        hand = 0
        for card in cards:
            hand = self.hands.after[hand, self.kind_of[card]]
        return int(hand)

    def passing(self, case: Sequence[CardTests], most_cards: int = BLACKJACK) -> Bools:
        """[hand]: whether its cards pass. The tests of its stake and of the dealer are not made."""
        asked = (self.hands.size >= 2) & (self.hands.size <= most_cards)
        needs_exact = watch_for(case, self.game.deck)
        return self._sorter.passing(case, asked & self.hands.exact if needs_exact else asked)

    def _features(self, game: Game) -> Iterator[Ints | Bools]:
        hands, played = self.hands, self.hands.size >= 2
        yield played * np.maximum(hands.total, DEALER_STANDS_ON - 1)  # Lower totals compare alike.
        yield hands.size == 2
        for case, most_cards in _cases(game):
            yield self.passing(case, most_cards)


def _with_every_value(kinds: list[Kind]) -> list[tuple[int, Kind]]:
    """Each with its value. One that the deck lacks gets a kind with no cards."""
    by_value = ([kind for kind in kinds if value_of(kind[0]) == value] for value in range(VALUES))
    return [(value, kind) for value, its in enumerate(by_value) for kind in its or [()]]


def _cases(game: Game) -> Iterator[tuple[Sequence[HandCondition | LineCondition], int]]:
    """Of every condition, each with the most cards in a hand that it is asked of."""
    needs = (need.when for needs in game.needs.values() for need in needs)
    of_any_hand = [*(line.when for line in game.main_lines), *needs, game.free_double_when]
    for when, most_cards in (*product(of_any_hand, [BLACKJACK]), (game.free_split_when, 2)):
        yield from ((case, most_cards) for case in (when.cases if when else ()))


def _by_values_alone(game: Game) -> Game:
    """A hand stops being exact once it can pass no case that sees more than values."""

    def narrowed(when: _When) -> _When:
        cases = [case for case in when.cases if not watch_for(case, game.deck)]
        if not cases:
            return type(when).model_construct(count=Span(min=BLACKJACK + 1))
        return when.model_copy(update={"any_of": tuple(one for case in cases for one in case[1:])})

    whens = {key: narrowed(when) for key in WHEN_KEYS if (when := getattr(game, key)) is not None}
    lines = tuple(line.model_copy(update={"when": narrowed(line.when)}) for line in game.lines)
    return game.model_copy(update=whens | {"lines": lines})
