"""Counts every deal from a fresh shoe that a side bet can tell apart, in whole numbers.

Cards that the bet cannot tell apart are of one kind, and the first of them stands for all. The
cards of a shuffled shoe may be drawn in any order, so those that the bet looks at are drawn
first, and any other that a line asks about is drawn from what they leave.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import perm, prod
from typing import NamedTuple

from cutcard.maths.side_bet_judge import Cards, Judge, Lines, grouped
from cutcard.rules.cards import DECK, RANKS, SUITS, Card, is_two_card_21
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet

MAX_HANDS = 250_000  # More than any bet on two or three cards can tell apart.

_PILES = (*SUITS, "hd", "sc", SUITS)  # The shoe's cards of each suit, of each colour, and all.

Chances = dict[Lines, Fraction]  # Of each set of lines being just those that hold, bar the empty.


class UpcardChances(NamedTuple):
    """Out of all deals, the chances of those with one value of up-card and the bet open."""

    open: Fraction
    lines: Chances


class _Hand(NamedTuple):
    cards: Cards  # Those looked at, but for the up-card; sorted.
    pinned: Cards  # For those of them that an `nth` test saw, which part of their kind; sorted.
    lines: Lines  # Those that the up-card and the order of the cards have not ruled out.


def chances_by_upcard(game: Game, bet: SideBet) -> dict[str, UpcardChances]:
    judge = Judge(bet)
    kinds = [_Deals(game, bet, judge, upcards) for upcards in judge.upcard_kinds()]
    # Every hand is dealt before any is judged, which is slower, so that a refusal comes early.
    room = MAX_HANDS
    for deals in kinds:
        room -= deals.deal_hands(room)

    opens: defaultdict[str, Fraction] = defaultdict(Fraction)
    chances: defaultdict[str, Chances] = defaultdict(lambda: defaultdict(Fraction))
    for deals in sorted(kinds, key=lambda deals: deals.upcard.points):
        value = RANKS[deals.upcard.points - 1]
        opens[value] += deals.chance_open()
        for lines, chance in deals.chances():
            chances[value][lines] += chance
    return {value: UpcardChances(open_, chances[value]) for value, open_ in opens.items()}


class _Deals:
    """The deals that have one kind of up-card."""

    def __init__(self, game: Game, bet: SideBet, judge: Judge, upcards: Cards) -> None:
        self.upcard = upcard = upcards[0]
        self._game, self._bet, self._judge = game, bet, judge
        self._kinds = {kind[0]: kind for kind in judge.card_kinds(upcards)}
        self._splits = {card: judge.parts_of(kind) for card, kind in self._kinds.items()}
        self._parts = {part[0]: part for parts in self._splits.values() for part in parts}
        self._shut_by_blackjack = bet.after_deal is not None and game.peeks_under(upcard)
        self._orders: Counter[_Hand] = Counter()  # In how many orders each finished hand can come.
        self._hole_cards = grouped(lambda card: is_two_card_21((upcard, card)))
        self._seat_cards = grouped(lambda card: judge.likeness(card, upcard))

    def chance_open(self) -> Fraction:
        chance = Fraction(len(self._kinds[self.upcard]), len(DECK))
        if not self._shut_by_blackjack:
            return chance
        left = self._left(self._hole_cards, (self.upcard,))
        safe = sum(n for card, n in left.items() if not is_two_card_21((self.upcard, card)))
        return chance * safe / sum(left.values())

    def deal_hands(self, room: int) -> int:
        """Returns how many hands it took, finished or not, and refuses to take more than `room`."""
        hands = Counter([_Hand((), (), self._judge.by_upcard(self.upcard))])
        place, taken = 1 if self._bet.looks_at.at_seat else 2, 0
        while hands:
            drawn = self._draw(hands, place, room - taken)
            hands, place, taken = Counter(), place + 1, taken + len(drawn)
            for hand, orders in drawn.items():
                (self._orders if self._is_finished(hand.cards) else hands)[hand] = orders
        return taken

    def chances(self) -> Iterator[tuple[Lines, Fraction]]:
        tally: Counter[tuple[Lines, int]] = Counter()  # Ordered draws, by how many cards they take.
        for hand, orders in self._orders.items():
            cards = self._looked_at(hand.cards)
            if not (holding := hand.lines & self._judge.by_hand(cards)):
                continue
            suit_ways = self._ways_by_suits(cards, hand.pinned)
            by_suits = list(zip(self._judge.by_suits, suit_ways, strict=True))
            for by_rest, ways_of_rest, length in self._rest_of_deal(hand.cards):
                for lines, ways in by_suits:
                    tally[holding & lines & by_rest, length] += orders * ways * ways_of_rest
        for (lines, length), ways in tally.items():
            if lines and ways:
                yield lines, Fraction(ways, perm(self._game.shoe_size, length))

    def _draw(self, hands: Counter[_Hand], place: int, room: int) -> Counter[_Hand]:
        """One more card to each hand. A hand that can no longer win is dropped."""
        choices = list(self._choices(place))
        drawn: Counter[_Hand] = Counter()
        for (cards, pinned, lines), orders in hands.items():
            for card, pin, allowed in choices:
                gone = cards.count(card) + (card == self.upcard)
                if lines & allowed and gone < len(self._kinds[card]) * self._game.decks:
                    longer = tuple(sorted((*cards, card)))
                    pins = tuple(sorted(pinned + pin)) if pin else pinned
                    drawn[_Hand(longer, pins, lines & allowed)] += orders
            if len(drawn) > room:
                raise too_intricate(self._bet)
        return drawn

    def _choices(self, place: int) -> Iterator[tuple[Card, Cards, Lines]]:
        """Each kind of card, its part if that can matter at this place, and the lines it allows."""
        for card, parts in self._splits.items():
            if len(parts) > 1 and self._judge.asks_about(place):
                yield from (
                    (card, part[:1], self._judge.by_place(place, part[0])) for part in parts
                )
            else:
                yield card, (), self._judge.by_place(place, card)

    def _is_finished(self, cards: Cards) -> bool:
        if self._bet.looks_at is Looks.DEALER_HAND:
            return not self._game.dealer_draws_to((self.upcard, *cards))
        return len(cards) == (2 if self._bet.looks_at.at_seat else 1)

    def _looked_at(self, cards: Cards) -> Cards:
        return cards if self._bet.looks_at is Looks.SEAT else tuple(sorted((self.upcard, *cards)))

    def _ways_by_suits(self, cards: Cards, pinned: Cards) -> tuple[int, int, int]:
        """The draws of these kinds in one order: of one suit, else of one colour, else of both."""
        decks = self._game.decks
        draws = [_ways(self._parts[card], decks, 0, pinned.count(card)) for card in set(pinned)]
        for card in set(cards):
            kind = self._kinds[card]
            gone = sum(pin in kind for pin in pinned) if pinned else 0
            draws.append(_ways(kind, decks, gone, cards.count(card) - gone))
        *suits, red, black, anyhow = map(prod, zip(*draws, strict=True))
        return sum(suits), red + black - sum(suits), anyhow - red - black

    def _rest_of_deal(self, cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        """For each draw of the other cards: the lines it allows, its ways, and the cards in all."""
        return (self._beside_seat if self._bet.looks_at.at_seat else self._beside_dealer)(cards)

    def _beside_seat(self, seat_cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        dealt, upcards = (self.upcard, *seat_cards), 1
        if self._bet.looks_at is Looks.SEAT:
            in_shoe = len(self._kinds[self.upcard]) * self._game.decks
            upcards = in_shoe - seat_cards.count(self.upcard)
        lines = self._judge.by_matches(seat_cards, self.upcard)
        for hole_card, ways in self._left(self._hole_cards, dealt).items():
            blackjack = is_two_card_21((self.upcard, hole_card))
            yield lines & self._judge.by_blackjack[blackjack], upcards * ways, len(dealt) + 1

    def _beside_dealer(self, cards: Cards) -> Iterator[tuple[Lines, int, int]]:
        dealt = (self.upcard, *cards)
        blackjack = is_two_card_21(dealt)
        if blackjack and self._shut_by_blackjack:
            return
        lines = self._judge.by_blackjack[blackjack]
        if not self._judge.asks_matches:
            yield lines, 1, len(dealt)
            return
        left = self._left(self._seat_cards, dealt)
        for first, second in product(left, repeat=2):
            ways = left[first] * (left[second] - (first == second))
            yield lines & self._judge.by_matches((first, second), self.upcard), ways, len(dealt) + 2

    def _left(self, groups: list[Cards], dealt: Cards) -> dict[Card, int]:
        """How many of each group are still in the shoe, by the card that stands for it."""
        decks = self._game.decks
        return {group[0]: len(group) * decks - sum(c in group for c in dealt) for group in groups}


@lru_cache(maxsize=4096)
def _ways(kind: Cards, decks: int, gone: int, drawn: int) -> tuple[int, ...]:
    """The ordered draws of cards of a kind, from each pile, when some have already gone from it."""
    sizes = (decks * sum(card.suit in suits for card in kind) for suits in _PILES)
    return tuple(perm(max(size - gone, 0), drawn) for size in sizes)


def too_intricate(bet: SideBet) -> CutcardError:
    return CutcardError(
        f"the side bet {quoted(bet.name)} tells more than {MAX_HANDS:,} dealer hands apart, which "
        "is the limit of the exact analysis; name fewer low cards by suit, or give every line a "
        "count with a max"
    )
