"""The tests on a hand that see more than its cards' values: suits, or a ten from a king.

The maths follows a hand card by card only while such a test may yet pass, and by value after that.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cutcard.rules.cards import BLACKJACK, RANKS, Card
from cutcard.rules.conditions import CardTests
from cutcard.rules.patterns import COLOUR_WORDS, SUIT_WORDS, cards_like

Cards = frozenset[Card]
Kind = tuple[Card, ...]  # Cards of one value that no test tells apart.

# The groups of cards that each test tells apart.
_GROUPS = {
    "same_suit": tuple(SUIT_WORDS),
    "same_colour": tuple(COLOUR_WORDS),
    **dict.fromkeys(("same_rank", "straight", "pairs", "of_a_kind"), tuple(RANKS)),
}


class Watch(NamedTuple):
    """A case may yet pass while a hand has at most `most_cards`, all of them in one pool."""

    pools: list[Cards]
    most_cards: int
    groups: list[Cards]  # That it tells apart within its pools.


def splits_a_value(group: Cards, deck: Sequence[Card]) -> bool:
    inside = {card.points for card in deck if card in group}
    return any(card.points in inside for card in deck if card not in group)


def exact_test(tests: CardTests, deck: Sequence[Card]) -> str | None:
    """The first of these that sees more than values."""
    for test in tests.given:
        if any(splits_a_value(group, deck) for group in _groups(tests, test)):
            return test
    return None


def _groups(tests: CardTests, test: str) -> list[Cards]:
    if test in ("suit", "colour"):
        return [cards_like(tests.given[test])]
    if test in ("cards", "includes", "how_many"):
        return CardTests.model_construct(**{test: tests.given[test]}).named_cards
    return [cards_like(pattern) for pattern in _GROUPS.get(test, ())]


def watch_for(case: Sequence[CardTests], deck: Sequence[Card]) -> Watch | None:
    """None for a case that goes by values alone."""
    if not any(exact_test(tests, deck) for tests in case):
        return None
    given = [(tests, test, wanted) for tests in case for test, wanted in tests.given.items()]
    pools, most = [frozenset(deck)], BLACKJACK
    for tests, test, wanted in given:
        within = [frozenset(deck)]
        if test in ("suit", "colour") or (test.startswith("same_") and test in _GROUPS and wanted):
            within = _groups(tests, test)
        elif test == "cards":
            within, most = [cards_like(*wanted)], min(most, len(wanted))
        elif test == "blackjack" and wanted:
            within, most = [cards_like("A", "ten-value")], 2
        elif test == "count":
            most = min(most, wanted.max)
        pools = [one & other for one, other in product(pools, within) if one & other]
    return Watch(pools, most, [group for tests, test, _ in given for group in _groups(tests, test)])


def kinds_of(watches: Sequence[Watch], deck: Sequence[Card]) -> list[Kind]:
    """By rising value."""
    groups = {
        pool & group for each in watches for pool in each.pools for group in (pool, *each.groups)
    }
    kinds: dict[object, list[Card]] = {}
    for card in sorted(deck, key=lambda card: card.points):
        kinds.setdefault((card.points, *(card in group for group in groups)), []).append(card)
    return [tuple(kind) for kind in kinds.values()]


def watched_pools(watches: Iterable[Watch], kinds: Sequence[Kind]) -> dict[tuple[int, ...], int]:
    """Each pool as places in `kinds`, with the most cards that a hand is followed to in it."""
    most: dict[tuple[int, ...], int] = {}
    for watch in watches:
        for pool in watch.pools:
            places = tuple(place for place, kind in enumerate(kinds) if kind and kind[0] in pool)
            most[places] = max(most.get(places, 0), watch.most_cards)
    return most


def count_hands(points: Iterable[int], most_cards: int) -> int:
    """How many hands can be made of some kinds of card, given what each counts."""
    hands = Counter({(0, 0): 1})
    for each in points:
        for size, total in _in_order(most_cards):
            hands[size, total] += hands[size - 1, total - each]
    return hands.total()


def _in_order(most_cards: int) -> Iterator[tuple[int, int]]:
    return product(range(1, most_cards + 1), range(1, BLACKJACK + 1))
