"""Lists every hand that a side bet can tell apart. Subclasses weigh that list by a shoe.

Cards that the bet cannot tell apart are of one kind, and the first of them stands for all. The
cards of a shuffled shoe may be drawn in any order, so those that the bet looks at are drawn
first, and any other that a line asks about is drawn from what they leave.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cutcard.maths.side_bets.line_matcher import Cards, LineMatcher, Lines
from cutcard.rules.cards import Card
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet

MAX_HANDS = 250_000  # More than any bet on two or three cards can tell apart.


class NotExactError(CutcardError):
    """Only a simulation can price the bet."""

    def __init__(self, bet: SideBet, reason: str) -> None:
        super().__init__(f"the side bet {quoted(bet.name)} has no exact price, because {reason}")
        self.reason = reason


class _Hand(NamedTuple):
    cards: Cards  # Those looked at, but for the up-card, as `LineMatcher.joined` keeps them.
    pinned: Cards  # For those of them whose place a test asked about, the part of their kind.
    lines: Lines  # Those that the up-card and the order of the cards have not ruled out.
    hole: Cards = ()  # The dealer's second card, likewise, if the bet is placed with it in sight.


class _Choice(NamedTuple):
    card: Card  # Stands for its kind.
    pin: Cards  # Its part of that kind, if that can matter at this place.
    allowed: Lines
    hole: Cards


class Deals:
    """The deals that have one kind of up-card."""

    def __init__(self, game: Game, bet: SideBet, matcher: LineMatcher, upcards: Cards) -> None:
        self.upcard = upcard = upcards[0]
        self._game, self._bet, self._matcher = game, bet, matcher
        self._kinds = {kind[0]: kind for kind in self._card_kinds(upcards)}
        self._splits = {card: matcher.parts_of(kind) for card, kind in self._kinds.items()}
        self._parts = {part[0]: part for parts in self._splits.values() for part in parts}
        self._shut_by_blackjack = is_shut_by_blackjack(game, bet, upcard)
        self._sees_hole_card = sees_hole_card(game, bet)
        self._orders: Counter[_Hand] = Counter()  # In how many orders each finished hand can come.
        self._seat_cards = matcher.grouped(lambda card: matcher.likeness(card, upcard))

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

    def _card_kinds(self, upcards: Cards) -> list[Cards]:
        return self._matcher.card_kinds(upcards)

    def _winning_hands(self) -> Iterator[tuple[_Hand, int, Cards, Lines]]:
        """Each with its orders, all the cards looked at, and the lines that those allow."""
        for hand, orders in self._orders.items():
            cards = hand.cards
            if self._bet.looks_at is not Looks.SEAT:
                cards = tuple(sorted((self.upcard, *cards)))
            if holding := hand.lines & self._matcher.by_hand(cards):
                yield hand, orders, cards, holding

    def _draw(self, hands: Counter[_Hand], place: int, room: int) -> Counter[_Hand]:
        """One more card to each hand. A hand that can no longer win is dropped."""
        choices = {ends: list(self._choices(place, ends)) for ends in (False, True)}
        drawn: Counter[_Hand] = Counter()
        for (cards, pinned, lines, hole), orders in hands.items():
            for card, pin, allowed, new_hole in self._choices_after(cards, choices):
                gone = cards.count(card) + (card == self.upcard)
                if lines & allowed and gone < len(self._kinds[card]) * self._game.decks:
                    pins = tuple(sorted(pinned + pin)) if pin else pinned
                    joined = self._matcher.joined(cards, card)
                    drawn[_Hand(joined, pins, lines & allowed, hole or new_hole)] += orders
            if len(drawn) > room:
                raise too_intricate(self._bet)
        return drawn

    def _choices(self, place: int, ends_hand: bool) -> Iterator[_Choice]:
        matcher, is_seen = self._matcher, self._sees_hole_card and place == 2
        for card, parts in self._splits.items():
            is_pinned = len(parts) > 1 and (matcher.asks_about(place) or ends_hand or is_seen)
            for first, *_ in parts if is_pinned else parts[:1]:
                allowed = matcher.by_place(place, first)
                allowed &= matcher.by_last(first) if ends_hand else -1
                yield _Choice(card, (first,) if is_pinned else (), allowed, (first,) * is_seen)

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

    @cached_property
    def _seat_pairs(self) -> dict[Lines, list[Cards]]:
        """The seat's two cards, by the lines that they allow."""
        pairs = defaultdict(list)
        for pair in product([group[0] for group in self._seat_cards], repeat=2):
            pairs[self._matcher.by_seat(pair, self.upcard)].append(pair)
        return pairs


def deal_all(kinds: Iterable[Deals]) -> None:
    """Every hand is dealt before any is matched, which is slower, so that a refusal comes early."""
    room = MAX_HANDS
    for deals in kinds:
        room -= deals.deal_hands(room)


def is_shut_by_blackjack(game: Game, bet: SideBet, upcard: Card) -> bool:
    """Whether one ends the round before the bet can be placed."""
    return bet.after_deal is not None and (game.dealer_cards_face_up or game.peeks_under(upcard))


def sees_hole_card(game: Game, bet: SideBet) -> bool:
    """Whether the bet is placed with both of the dealer's cards in sight."""
    return bet.after_deal is not None and game.dealer_cards_face_up


def too_intricate(bet: SideBet) -> CutcardError:
    return CutcardError(
        f"the side bet {quoted(bet.name)} tells more than {MAX_HANDS:,} hands apart, which "
        "is the limit for this work; name fewer low cards by suit or colour (the suit and "
        "colour tests cost nothing), or give every line a count with a max"
    )
