"""Counts the deals of a side bet from a fresh shoe, in whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from math import lcm, perm, prod

from cutcard.maths.side_bets.deals import Deals
from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, Lines
from cutcard.rules.cards import Card, is_two_card_21
from cutcard.rules.side_bets import Looks

_Kinds = tuple[Card, Card]


class FreshDeals(Deals):
    def chances(self) -> Iterator[tuple[Cards, Lines, Fraction]]:
        """Each with the dealer's second card first, if the bet is placed with that in sight."""
        tally: Counter[tuple[Cards, Lines, int]] = Counter()  # Ordered draws, by their length too.
        rest_of_deal = self._beside_seat if self._bet.looks_at.at_seat else self._beside_dealer
        for hand, orders, cards, holding in self._winning_hands():
            by_suits: defaultdict[Lines, int] = defaultdict(int)
            suit_ways = self._ways_by_suits(cards, hand.pinned)
            for lines, ways in zip(self._matcher.by_suits, suit_ways, strict=True):
                by_suits[holding & lines] += orders * ways
            for by_rest, ways_of_rest, length in rest_of_deal(hand.cards):
                for lines, ways in by_suits.items():
                    tally[hand.hole, lines & by_rest, length] += ways * ways_of_rest
        for (hole, lines, length), ways in tally.items():
            if lines and ways:
                yield hole, lines, Fraction(ways, perm(self._game.shoe_size, length))

    def _ways_by_suits(self, cards: Cards, pinned: Cards) -> list[int]:
        """The draws of these kinds in one order, for each of `SUIT_PILES`."""
        decks = self._game.decks
        draws = [_ways(self._parts[card], decks, 0, pinned.count(card)) for card in set(pinned)]
        for card in set(cards):
            kind = self._kinds[card]
            gone = sum(pin in kind for pin in pinned) if pinned else 0
            draws.append(_ways(kind, decks, gone, cards.count(card) - gone))
        return _each_pile_alone(*map(prod, zip(*draws, strict=True)))

    def _beside_seat(self, seat_cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        """For each draw of the other cards: the lines it allows, its ways, and the cards in all."""
        dealt, upcards = (self.upcard, *seat_cards), 1
        if self._bet.looks_at is Looks.SEAT:
            in_shoe = len(self._kinds[self.upcard]) * self._game.decks
            upcards = in_shoe - seat_cards.count(self.upcard)
        lines = self._matcher.by_seat(seat_cards, self.upcard)
        for hole_card, ways in self._left(self._hole_cards, dealt).items():
            blackjack = is_two_card_21((self.upcard, hole_card))
            yield lines & self._matcher.by_blackjack[blackjack], upcards * ways, len(dealt) + 1

    def _beside_dealer(self, cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        dealt = (self.upcard, *cards)
        blackjack = is_two_card_21(dealt)
        if blackjack and self._shut_by_blackjack:
            return
        lines = self._matcher.by_blackjack[blackjack]
        if not self._matcher.asks_seat:
            yield lines, 1, len(dealt)
            return
        for allowed, ways in self._seat_ways(dealt):
            yield lines & allowed, ways, len(dealt) + 2

    def _seat_ways(self, dealt: Cards) -> Iterator[tuple[Lines, int]]:
        left = self._left(self._seat_cards, dealt)
        for allowed, pairs in self._seat_pairs.items():
            yield allowed, sum(left[one] * (left[other] - (one == other)) for one, other in pairs)

    def _left(self, groups: list[Cards], dealt: Cards) -> dict[Card, int]:
        """How many of each group are still in the shoe, by the card that stands for it."""
        decks = self._game.decks
        return {group[0]: len(group) * decks - sum(c in group for c in dealt) for group in groups}

    @cached_property
    def _hole_cards(self) -> list[Cards]:
        return self._matcher.grouped(lambda card: is_two_card_21((self.upcard, card)))


class SeatPairDeals(FreshDeals):
    """For a bet on the dealer's hand that asks more of the seat's cards, such as a suited pair.

    To deal the dealer every card that the seat tells apart would make millions of hands. But the
    dealer's cards are any of their kinds alike, so each pair for the seat is as likely to be left
    as any other pair of the same two kinds. Its matcher comes from `LineMatcher.with_seat_apart`.
    """

    def chances(self) -> Iterator[tuple[Cards, Lines, Fraction]]:
        return ((hole, lines, chance / self._whole) for hole, lines, chance in super().chances())

    def _seat_ways(self, dealt: Cards) -> Iterator[tuple[Lines, int]]:
        left = self._left(list(self._kinds.values()), dealt)
        for allowed, shares in self._shares.items():
            pairs = (share * left[a] * (left[b] - (a == b)) for (a, b), share in shares.items())
            yield allowed, sum(pairs)

    @cached_property
    def _shares(self) -> dict[Lines, Counter[_Kinds]]:
        """How many in `_whole` of the pairs of each two kinds allow just these lines."""
        decks = self._game.decks
        kind_of = {card: first for first, kind in self._kinds.items() for card in kind}
        shares: dict[Lines, Counter[_Kinds]] = defaultdict(Counter)
        for first, second in product(self._game.deck, repeat=2):
            allowed = self._matcher.by_seat((first, second), self.upcard)
            if allowed and (ways := decks * (decks - (first == second))):
                kinds = kind_of[first], kind_of[second]
                shares[allowed][kinds] += ways * self._whole // self._pairs[kinds]
        return shares

    @cached_property
    def _whole(self) -> int:
        """Shares are parts of this, since whole numbers add up far sooner than fractions."""
        return lcm(*filter(None, self._pairs.values()))

    @cached_property
    def _pairs(self) -> dict[_Kinds, int]:
        """In a full shoe."""
        full = self._left(list(self._kinds.values()), ())
        return {(a, b): full[a] * (full[b] - (a == b)) for a, b in product(full, repeat=2)}


def _each_pile_alone(*ways: int) -> list[int]:
    """From the draws that lie within each of `SUIT_PILES`, those within no earlier one."""
    spades, hearts, diamonds, clubs, red, black, anyhow = ways
    return [*ways[:4], red - hearts - diamonds, black - spades - clubs, anyhow - red - black]


@lru_cache(maxsize=4096)
def _ways(kind: Cards, decks: int, gone: int, drawn: int) -> tuple[int, ...]:
    """The ordered draws of cards of a kind, from each pile, when some have already gone from it."""
    sizes = (decks * sum(card.suit in suits for card in kind) for suits in SUIT_PILES)
    return tuple(perm(max(size - gone, 0), drawn) for size in sizes)
