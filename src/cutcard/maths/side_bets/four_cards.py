"""Counts the deals of a bet on the seat's two cards and the dealer's two.

Such a bet can tell millions of deals apart, too many to match one by one. But each of its tests
tells only a few kinds of card apart. So each is run on those, and the verdicts are spread over
an array of all the deals under one up-card: [seat's first, seat's second, hole card].
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from math import perm

import numpy as np

from cutcard.maths.arrays import Ints
from cutcard.maths.side_bets.line_matcher import Cards, LineMatcher, Lines
from cutcard.rules.cards import Card, is_two_card_21

_PLACES = 1, 2, 4  # Of the array's axes, among the cards that the bet looks at.


def four_card_chances(matcher: LineMatcher, decks: int) -> dict[int, Fraction]:
    """Of each set of the bet's lines being just those that hold, bar the empty."""
    deck = matcher.deck
    axes = np.ix_(*[range(len(deck))] * len(_PLACES))
    common = _by_seat([(card,) for card in deck], deck, matcher.by_seat_alone)
    for place, cards in zip(_PLACES, axes, strict=True):
        common = common & np.array([matcher.by_place(place, card) for card in deck])[cards]
    aspects = [(_kind_of(k, deck), _verdicts(k, 4, of)) for k, of in matcher.hand_aspects()]
    tally: Counter[Lines] = Counter()
    for up, upcard in enumerate(deck):
        if not matcher.by_upcard(upcard):
            continue
        cases = common & _beside(matcher, upcard)
        for kind, verdicts in aspects:
            cases &= verdicts[kind[up]][kind][:, kind][:, :, kind]
        sets, places = np.unique(cases, return_inverse=True)
        ways = np.bincount(places.ravel(), _ways(decks, up, axes).ravel()).astype(np.int64)
        tally.update(dict(zip(sets.tolist(), ways.tolist(), strict=True)))
    by_lines: Counter[int] = Counter()
    for holding, count in tally.items():
        by_lines[matcher.lines_of(holding)] += count
    deals = perm(decks * len(deck), 4)
    return {lines: Fraction(count, deals) for lines, count in by_lines.items() if lines and count}


def _beside(matcher: LineMatcher, upcard: Card) -> Ints:
    """By the tests that read the up-card."""
    kinds = matcher.grouped(lambda card: (card == upcard, card.rank == upcard.rank))
    matches = _by_seat(kinds, matcher.deck, lambda cards: matcher.by_matches(cards, upcard))
    blackjack = [matcher.by_blackjack[is_two_card_21((upcard, hole))] for hole in matcher.deck]
    allowed: Ints = matcher.by_upcard(upcard) & matches & np.array(blackjack)
    return allowed


def _ways(decks: int, up: int, axes: Iterable[Ints]) -> Ints:
    ways, dealt = np.array(decks), [np.array(up)]
    for card in axes:
        ways = ways * np.maximum(decks - sum(card == earlier for earlier in dealt), 0)
        dealt.append(card)
    return ways


def _kind_of(kinds: list[Cards], deck: Cards) -> Ints:
    places = {card: place for place, kind in enumerate(kinds) for card in kind}
    return np.array([places[card] for card in deck])


def _verdicts(kinds: list[Cards], cards: int, verdict: Callable[[Cards], Lines]) -> Ints:
    """[kind] for each of so many cards."""
    hands = product([kind[0] for kind in kinds], repeat=cards)
    return np.array([verdict(tuple(sorted(hand))) for hand in hands]).reshape([len(kinds)] * cards)


def _by_seat(kinds: list[Cards], deck: Cards, verdict: Callable[[Cards], Lines]) -> Ints:
    """[seat's first, seat's second, any hole card]"""
    return _verdicts(kinds, 2, verdict)[np.ix_(*[_kind_of(kinds, deck)] * 2)][..., None]
