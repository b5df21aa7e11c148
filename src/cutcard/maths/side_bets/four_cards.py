"""Counts the deals of a bet on the seat's two cards and the dealer's two.

Such a bet can tell millions of deals apart, too many to match one by one. But each of its tests
tells only a few kinds of card apart. So each is run on those, and the verdicts are spread over
an array of all the deals under one up-card: [seat's first, seat's second, hole card].
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import perm

import numpy as np

from cutcard.maths.arrays import Ints
from cutcard.maths.side_bets.line_matcher import Cards, LineMatcher, Lines, grouped
from cutcard.rules.cards import DECK, Card, is_two_card_21

_FIRST, _SECOND, _HOLE = np.ix_(*[range(len(DECK))] * 3)
_PLACES = {1: _FIRST, 2: _SECOND, 4: _HOLE}


def four_card_chances(matcher: LineMatcher, decks: int) -> dict[int, Fraction]:
    """Of each set of the bet's lines being just those that hold, bar the empty."""
    common = _spread([(card,) for card in DECK], 2, matcher.by_seat_alone)[_FIRST, _SECOND]
    for place, cards in _PLACES.items():
        common = common & np.array([matcher.by_place(place, card) for card in DECK])[cards]
    aspects = [(_kind_of(kinds), _verdicts(kinds, 4, of)) for kinds, of in matcher.hand_aspects()]
    tally: Counter[Lines] = Counter()
    for up, upcard in enumerate(DECK):
        if not matcher.by_upcard(upcard):
            continue
        cases = common & _beside(matcher, upcard)
        for kind, verdicts in aspects:
            cases &= verdicts[kind[up]][kind][:, kind][:, :, kind]
        sets, places = np.unique(cases, return_inverse=True)
        ways = np.bincount(places.ravel(), _ways(decks, up).ravel()).astype(np.int64)
        tally.update(dict(zip(sets.tolist(), ways.tolist(), strict=True)))
    by_lines: Counter[int] = Counter()
    for holding, count in tally.items():
        by_lines[matcher.lines_of(holding)] += count
    deals = perm(decks * len(DECK), 4)
    return {lines: Fraction(count, deals) for lines, count in by_lines.items() if lines and count}


def _beside(matcher: LineMatcher, upcard: Card) -> Ints:
    """By the tests that read the up-card."""
    kinds = grouped(lambda card: (card == upcard, card.rank == upcard.rank))
    matches = _spread(kinds, 2, lambda cards: matcher.by_matches(cards, upcard))
    blackjack = np.array([matcher.by_blackjack[is_two_card_21((upcard, hole))] for hole in DECK])
    allowed: Ints = matcher.by_upcard(upcard) & matches[_FIRST, _SECOND] & blackjack[_HOLE]
    return allowed


def _ways(decks: int, up: int) -> Ints:
    ways, dealt = np.array(decks), [np.array(up)]
    for card in _PLACES.values():
        ways = ways * np.maximum(decks - sum(card == earlier for earlier in dealt), 0)
        dealt.append(card)
    return ways


def _kind_of(kinds: list[Cards]) -> Ints:
    places = {card: place for place, kind in enumerate(kinds) for card in kind}
    return np.array([places[card] for card in DECK])


def _verdicts(kinds: list[Cards], cards: int, verdict: Callable[[Cards], Lines]) -> Ints:
    """[kind] for each of so many cards."""
    hands = product([kind[0] for kind in kinds], repeat=cards)
    return np.array([verdict(tuple(sorted(hand))) for hand in hands]).reshape([len(kinds)] * cards)


def _spread(kinds: list[Cards], cards: int, verdict: Callable[[Cards], Lines]) -> Ints:
    """[card of the deck] for each of so many cards."""
    return _verdicts(kinds, cards, verdict)[np.ix_(*[_kind_of(kinds)] * cards)]
