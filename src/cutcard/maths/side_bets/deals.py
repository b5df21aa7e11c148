"""Counts every deal from a fresh shoe that a side bet can tell apart, in whole numbers.

Cards that the bet cannot tell apart are of one kind, and the first of them stands for all. The
cards of a shuffled shoe may be drawn in any order, so those that the bet looks at are drawn
first, and any other that a line asks about is drawn from what they leave.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from math import perm, prod
from typing import NamedTuple

from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, LineMatcher, Lines, grouped
from cutcard.rules.cards import DECK, Card, is_two_card_21
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet

MAX_HANDS = 250_000  # More than any bet on two or three cards can tell apart.


class _Hand(NamedTuple):
    cards: Cards  # Those looked at, but for the up-card, as `LineMatcher.joined` keeps them.
    pinned: Cards  # For those of them whose place a test asked about, the part of their kind.
    lines: Lines  # Those that the up-card and the order of the cards have not ruled out.


class _Choice(NamedTuple):
    card: Card  # Stands for its kind.
    pin: Cards  # Its part of that kind, if that can matter at this place.
    allowed: Lines


class Deals:
    """The deals that have one kind of up-card."""

    def __init__(self, game: Game, bet: SideBet, matcher: LineMatcher, upcards: Cards) -> None:
        self.upcard = upcard = upcards[0]
        self._game, self._bet, self._matcher = game, bet, matcher
        self._kinds = {kind[0]: kind for kind in matcher.card_kinds(upcards)}
        self._splits = {card: matcher.parts_of(kind) for card, kind in self._kinds.items()}
        self._parts = {part[0]: part for parts in self._splits.values() for part in parts}
        self._shut_by_blackjack = is_shut_by_blackjack(game, bet, upcard)
        self._orders: Counter[_Hand] = Counter()  # In how many orders each finished hand can come.
        self._hole_cards = grouped(lambda card: is_two_card_21((upcard, card)))
        self._seat_cards = grouped(lambda card: matcher.likeness(card, upcard))

    def chance_open(self) -> Fraction:
        chance = Fraction(len(self._kinds[self.upcard]), len(DECK))
        if not self._shut_by_blackjack:
            return chance
        left = self._left(self._hole_cards, (self.upcard,))
        safe = sum(n for card, n in left.items() if not is_two_card_21((self.upcard, card)))
        return chance * safe / sum(left.values())

    def deal_hands(self, room: int) -> int:
        """Returns how many hands it took, finished or not, and refuses to take more than `room`."""
        hands = Counter([_Hand((), (), self._matcher.by_upcard(self.upcard))])
        place, taken = self._matcher.place_after(0), 0
        while hands:
            drawn = self._draw(hands, place, room - taken)
            hands, place, taken = Counter(), self._matcher.place_after(place), taken + len(drawn)
            for hand, orders in drawn.items():
                (self._orders if self._is_finished(hand.cards) else hands)[hand] = orders
        return taken

    def chances(self) -> Iterator[tuple[Lines, Fraction]]:
        tally: Counter[tuple[Lines, int]] = Counter()  # Ordered draws, by how many cards they take.
        for hand, orders in self._orders.items():
            cards = self._looked_at(hand.cards)
            if not (holding := hand.lines & self._matcher.by_hand(cards)):
                continue
            by_suits: defaultdict[Lines, int] = defaultdict(int)
            suit_ways = self._ways_by_suits(cards, hand.pinned)
            for lines, ways in zip(self._matcher.by_suits, suit_ways, strict=True):
                by_suits[holding & lines] += orders * ways
            for by_rest, ways_of_rest, length in self._rest_of_deal(hand.cards):
                for lines, ways in by_suits.items():
                    tally[lines & by_rest, length] += ways * ways_of_rest
        for (lines, length), ways in tally.items():
            if lines and ways:
                yield lines, Fraction(ways, perm(self._game.shoe_size, length))

    def _draw(self, hands: Counter[_Hand], place: int, room: int) -> Counter[_Hand]:
        """One more card to each hand. A hand that can no longer win is dropped."""
        choices = {ends: list(self._choices(place, ends)) for ends in (False, True)}
        drawn: Counter[_Hand] = Counter()
        for (cards, pinned, lines), orders in hands.items():
            for card, pin, allowed in self._choices_after(cards, choices):
                gone = cards.count(card) + (card == self.upcard)
                if lines & allowed and gone < len(self._kinds[card]) * self._game.decks:
                    pins = tuple(sorted(pinned + pin)) if pin else pinned
                    drawn[_Hand(self._matcher.joined(cards, card), pins, lines & allowed)] += orders
            if len(drawn) > room:
                raise too_intricate(self._bet)
        return drawn

    def _choices(self, place: int, ends_hand: bool) -> Iterator[_Choice]:
        matcher = self._matcher
        for card, parts in self._splits.items():
            is_pinned = len(parts) > 1 and (matcher.asks_about(place) or ends_hand)
            for first, *_ in parts if is_pinned else parts[:1]:
                allowed = matcher.by_place(place, first) & (
                    matcher.by_last(first) if ends_hand else -1
                )
                yield _Choice(card, (first,) if is_pinned else (), allowed)

    def _choices_after(self, cards: Cards, choices: dict[bool, list[_Choice]]) -> list[_Choice]:
        if not self._matcher.asks_last:
            return choices[False]
        ends = {card: self._is_finished((*cards, card)) for card in self._kinds}
        return [one for last, each in choices.items() for one in each if ends[one.card] == last]

    def _is_finished(self, cards: Cards) -> bool:
        """Whether these are all the cards that the bet is dealt, besides the up-card."""
        looks_at = self._bet.looks_at
        if looks_at is Looks.DEALER_HAND:
            return not self._game.dealer_draws_to((self.upcard, *cards))
        return len(cards) == 1 + looks_at.at_seat + (looks_at is Looks.SEAT_AND_DEALER)

    def _looked_at(self, cards: Cards) -> Cards:
        return cards if self._bet.looks_at is Looks.SEAT else tuple(sorted((self.upcard, *cards)))

    def _ways_by_suits(self, cards: Cards, pinned: Cards) -> list[int]:
        """The draws of these kinds in one order, for each of `SUIT_PILES`."""
        decks = self._game.decks
        draws = [_ways(self._parts[card], decks, 0, pinned.count(card)) for card in set(pinned)]
        for card in set(cards):
            kind = self._kinds[card]
            gone = sum(pin in kind for pin in pinned) if pinned else 0
            draws.append(_ways(kind, decks, gone, cards.count(card) - gone))
        return each_pile_alone(*map(prod, zip(*draws, strict=True)))

    def _rest_of_deal(self, cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        """For each draw of the other cards: the lines it allows, its ways, and the cards in all."""
        return (self._beside_seat if self._bet.looks_at.at_seat else self._beside_dealer)(cards)

    def _beside_seat(self, seat_cards: Cards) -> Iterator[tuple[Lines, int, int]]:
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

    @cached_property
    def _seat_pairs(self) -> dict[Lines, list[Cards]]:
        """The seat's two cards, by the lines that they allow."""
        pairs = defaultdict(list)
        for pair in product([group[0] for group in self._seat_cards], repeat=2):
            pairs[self._matcher.by_seat(pair, self.upcard)].append(pair)
        return pairs

    def _left(self, groups: list[Cards], dealt: Cards) -> dict[Card, int]:
        """How many of each group are still in the shoe, by the card that stands for it."""
        decks = self._game.decks
        return {group[0]: len(group) * decks - sum(c in group for c in dealt) for group in groups}


def is_shut_by_blackjack(game: Game, bet: SideBet, upcard: Card) -> bool:
    """Whether a peek that finds one ends the round before the bet can be placed."""
    return bet.after_deal is not None and game.peeks_under(upcard)


def each_pile_alone(*ways: int) -> list[int]:
    """From the draws that lie within each of `SUIT_PILES`, those within no earlier one."""
    spades, hearts, diamonds, clubs, red, black, anyhow = ways
    return [*ways[:4], red - hearts - diamonds, black - spades - clubs, anyhow - red - black]


@lru_cache(maxsize=4096)
def _ways(kind: Cards, decks: int, gone: int, drawn: int) -> tuple[int, ...]:
    """The ordered draws of cards of a kind, from each pile, when some have already gone from it."""
    sizes = (decks * sum(card.suit in suits for card in kind) for suits in SUIT_PILES)
    return tuple(perm(max(size - gone, 0), drawn) for size in sizes)


def too_intricate(bet: SideBet) -> CutcardError:
    return CutcardError(
        f"the side bet {quoted(bet.name)} tells more than {MAX_HANDS:,} hands apart, which "
        "is the limit for this work; name fewer low cards by suit or colour (the suit and "
        "colour tests cost nothing), or give every line a count with a max"
    )
