"""What a bet on the dealer's cards is worth in mid-round, from whatever cards are still unseen.

The hole card and the draws are a sample of the unseen cards, whatever is dealt to the seats in
between. So the dealer's finished hands are listed once for an up-card, in kinds of card that the
bet cannot tell apart, and each shoe then only weighs that list.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import starmap
from math import perm, prod
from typing import NamedTuple

from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, LineMatcher, Lines
from cutcard.rules.cards import Card, is_two_card_21
from cutcard.rules.game import Game
from cutcard.rules.odds import PUSH
from cutcard.rules.side_bets import Looks, SideBet, best_of

MAX_HANDS = 20_000  # So that one odd rule file cannot keep the coach from other players.


class Worth(NamedTuple):
    ev: Fraction  # Per unit staked.
    wins: Fraction  # The chance of being paid more than the stake.


class _Finished(NamedTuple):
    drawn: tuple[tuple[Card, int], ...]  # How many of each kind, the hole card included.
    size: int
    orders: int
    lines: Lines  # Those that hold if the suits and the seat's cards allow.
    is_blackjack: bool


class DealerBet:
    """One side bet against one up-card."""

    def __init__(self, game: Game, bet: SideBet, upcard: Card) -> None:
        self._game, self._bet, self._upcard = game, bet, upcard
        self._matcher = matcher = LineMatcher(bet)
        parts = (part for kind in matcher.hand_kinds() for part in matcher.parts_of(kind))
        self._kinds = {part[0]: part for part in parts}
        self._hands = self._finished_hands()

    def worth(self, unseen: Mapping[Card, int], seat_cards: Cards, peeked: bool) -> Worth | None:
        """`unseen` has the hole card in it. None if the bet tells too many hands apart."""
        if self._hands is None:
            return None
        by_seat = self._matcher.by_seat(seat_cards, self._upcard)
        bits = {line.name: 1 << index for index, line in enumerate(self._bet.lines)}
        prizes, returned, wins = self._bet.prizes, Fraction(), Fraction()
        for cases, chance in self._chances(self._hands, unseen, peeked).items():
            lines = self._matcher.lines_of(cases & by_seat)
            if best := best_of(each for each in prizes if lines & bits[each.line.name]):
                returned += chance * (best.odds.profit + 1)
                wins += chance * (best.odds > PUSH)
        return Worth(returned - 1, wins)

    def _chances(
        self, hands: list[_Finished], unseen: Mapping[Card, int], peeked: bool
    ) -> dict[Lines, Fraction]:
        piles = [
            {kind: sum(unseen[c] for c in cards if fits(c)) for kind, cards in self._kinds.items()}
            for fits in (self._has_suit, self._has_colour, bool)
        ]
        fitting = zip(SUIT_PILES, self._matcher.by_suits, strict=True)
        verdicts = [lines for suits, lines in fitting if self._upcard.suit in suits]
        tally: Counter[tuple[Lines, int]] = Counter()  # Ordered draws, by the cards they take.
        for hand in hands:
            if peeked and hand.is_blackjack:
                continue
            suit, colour, anyhow = (prod(perm(p[c], n) for c, n in hand.drawn) for p in piles)
            by_suits = suit, colour - suit, anyhow - colour
            for lines, ways in zip(verdicts, by_suits, strict=True):
                if ways:
                    tally[hand.lines & lines, hand.size] += hand.orders * ways

        left = sum(unseen.values())
        ruled_out = sum(n for c, n in unseen.items() if peeked and self._makes_blackjack(c))
        chances: dict[Lines, Fraction] = defaultdict(Fraction)
        for (lines, size), ways in tally.items():
            chances[lines] += Fraction(ways, (left - ruled_out) * perm(left - 1, size - 1))
        return chances

    def _finished_hands(self) -> list[_Finished] | None:
        """Only those that can win. The order of the cards matters through `lines` alone."""
        matcher, finished = self._matcher, []
        hands: Counter[tuple[Cards, Lines]] = Counter([((), matcher.by_upcard(self._upcard))])
        place, room = 2, MAX_HANDS
        while hands:
            choices = [(kind, matcher.by_place(place, kind)) for kind in self._kinds]
            longer: Counter[tuple[Cards, Lines]] = Counter()
            for (drawn, lines), orders in hands.items():
                for kind, allowed in choices:
                    ends = matcher.asks_last and not self._draws_again((*drawn, kind))
                    if still := lines & allowed & (matcher.by_last(kind) if ends else -1):
                        longer[matcher.joined(drawn, kind), still] += orders
                if len(longer) > room:
                    return None
            hands, place, room = Counter(), place + 1, room - len(longer)
            for (drawn, lines), orders in longer.items():
                if self._draws_again(drawn):
                    hands[drawn, lines] = orders
                else:
                    finished.append((drawn, lines, orders))
        return [hand for hand in starmap(self._judged, finished) if hand.lines]

    def _judged(self, drawn: Cards, lines: Lines, orders: int) -> _Finished:
        cards = (self._upcard, *drawn)
        blackjack = is_two_card_21(cards)
        lines &= self._matcher.by_hand(cards) & self._matcher.by_blackjack[blackjack]
        return _Finished(tuple(Counter(drawn).items()), len(drawn), orders, lines, blackjack)

    def _draws_again(self, drawn: Cards) -> bool:
        plays_out = self._bet.looks_at is Looks.DEALER_HAND
        return plays_out and self._game.dealer_draws_to((self._upcard, *drawn))

    def _makes_blackjack(self, hole_card: Card) -> bool:
        return is_two_card_21((self._upcard, hole_card))

    def _has_suit(self, card: Card) -> bool:
        return card.suit == self._upcard.suit

    def _has_colour(self, card: Card) -> bool:
        return card.is_red == self._upcard.is_red
