"""What a bet on the dealer's cards is worth in mid-round, from whatever cards are still unseen.

The hole card and the draws are a sample of the unseen cards, whatever is dealt to the seats in
between. So the dealer's finished hands are listed once for an up-card, in kinds of card that the
bet cannot tell apart, and each shoe then only weighs that list.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import perm, prod
from typing import NamedTuple

from cutcard.maths.side_bets.deals import Deals
from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, LineMatcher, Lines
from cutcard.rules.cards import Card, is_two_card_21
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game
from cutcard.rules.odds import PUSH
from cutcard.rules.side_bets import SideBet

MAX_HANDS = 20_000  # So that one odd rule file cannot keep the coach from other players.


class Worth(NamedTuple):
    ev: Fraction  # Per unit staked.
    wins: Fraction  # The chance of being paid more than the stake.


class _Finished(NamedTuple):
    drawn: tuple[tuple[Card, int], ...]  # How many of each kind, with a hole card that is unseen.
    size: int
    orders: int
    lines: Lines  # Those that hold if the suits and the seat's cards allow.
    is_blackjack: bool
    hole: Cards  # The kind of one that is face up.


class MidRoundBet(Deals):
    """One side bet against one up-card."""

    def __init__(self, game: Game, bet: SideBet, upcard: Card) -> None:
        super().__init__(game, bet, LineMatcher(bet, game.deck), (upcard,))
        self._hands: list[_Finished] | None = None
        with suppress(CutcardError):  # Too intricate.
            self.deal_hands(MAX_HANDS)
            self._hands = list(self._finished_hands())
        self._orders.clear()  # The coach keeps many of these.

    def worth(
        self, unseen: Mapping[Card, int], seat_cards: Cards, peeked: bool, hole: Cards = ()
    ) -> Worth | None:
        """The dealer's second card is in `unseen`, or if it is face up, in `hole`. None if the bet
        tells too many hands apart.
        """
        if self._hands is None:
            return None
        by_seat = self._matcher.by_seat(seat_cards, self.upcard)
        returned = wins = Fraction()
        for cases, chance in self._chances(self._hands, unseen, peeked, hole).items():
            odds = self._matcher.odds_of(cases & by_seat)
            returned += chance * (odds.profit + 1)
            wins += chance * (odds > PUSH)
        return Worth(returned - 1, wins)

    def _card_kinds(self, upcards: Cards) -> list[Cards]:
        """The up-card and the seat's cards are known, so only the hand tells cards apart."""
        return self._matcher.hand_parts()

    def _finished_hands(self) -> Iterator[_Finished]:
        for hand, orders, cards, holding in self._winning_hands():
            blackjack, drawn = is_two_card_21(cards), Counter(hand.cards) - Counter(hand.hole)
            if lines := holding & self._matcher.by_blackjack[blackjack]:
                yield _Finished(
                    tuple(drawn.items()), drawn.total(), orders, lines, blackjack, hand.hole
                )

    def _chances(
        self, hands: list[_Finished], unseen: Mapping[Card, int], peeked: bool, hole: Cards
    ) -> dict[Lines, Fraction]:
        up = self.upcard
        suited = (lambda card: card.suit == up.suit, lambda card: card.is_red == up.is_red, bool)
        piles = [
            {kind: sum(unseen[c] for c in cards if fits(c)) for kind, cards in self._kinds.items()}
            for fits in suited
        ]
        hole_fits = [all(map(fits, hole)) for fits in suited]
        hole = tuple(kind for kind, cards in self._kinds.items() for card in hole if card in cards)
        fitting = zip(SUIT_PILES, self._matcher.by_suits, strict=True)
        verdicts = [lines for suits, lines in fitting if up.suit in suits]
        tally: Counter[tuple[Lines, int]] = Counter()  # Ordered draws, by the cards they take.
        for hand in hands:
            if (peeked and hand.is_blackjack) or hand.hole != hole:
                continue
            suit, colour, anyhow = (
                fits * prod(perm(pile[card], n) for card, n in hand.drawn)
                for pile, fits in zip(piles, hole_fits, strict=True)
            )
            by_suits = suit, colour - suit, anyhow - colour
            for lines, ways in zip(verdicts, by_suits, strict=True):
                if ways:
                    tally[hand.lines & lines, hand.size] += hand.orders * ways

        left = sum(unseen.values())
        ruled_out = sum(n for c, n in unseen.items() if peeked and is_two_card_21((up, c)))
        no_blackjack = Fraction(left - ruled_out, left) if ruled_out else 1
        chances: dict[Lines, Fraction] = defaultdict(Fraction)
        for (lines, size), ways in tally.items():
            chances[lines] += Fraction(ways, perm(left, size)) / no_blackjack
        return chances
