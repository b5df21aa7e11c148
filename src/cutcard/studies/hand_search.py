"""Looks for a seat's cards and a dealer's that pass some tests of the main bet.

It only proposes. The engine says whether the rules let such a round be played.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from cutcard.rules.cards import BLACKJACK, Card, hard_total, is_two_card_21, total, words
from cutcard.rules.conditions import Evidence, passes
from cutcard.rules.game import DEALER_STANDS_ON, Game, Move
from cutcard.rules.main_bet.exact_cards import watch_for
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.lines import HandTests
from cutcard.rules.patterns import cards_like

_TRIES, _HANDS_A_TRY, _DEALERS = 24, 150, 300
_OF_THE_DEALER = ("upcard", "dealer", "dealer_blackjack", "result")

_Cards = tuple[Card, ...]


class Found(NamedTuple):
    hand: _Cards
    seat: _Cards  # The hand's cards and any of a second hand, in the order that they are dealt.
    moves: tuple[Move, ...]
    dealer: _Cards


class HandSearch:
    """The same game always gives the same rounds."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._random = Random(0)

    def rounds(self, case: Sequence[HandTests]) -> Iterator[Found]:
        """First those that a sensible player might play."""
        tests = [each for part in case for each in part.given.items() if each[0] != "any_of"]
        own, wanted = [each for each in tests if each[0] not in _OF_THE_DEALER], dict(tests)
        aces = wanted.get("split_aces", False)
        split, doubles = wanted.get("split", aces), int(wanted.get("doubled", 0))
        stake = Stake(doubles=doubles, split=split, split_aces=aces)

        def evidence(hand: _Cards, dealer: _Cards) -> Evidence:
            return Holding(hand, stake, dealer[0], wanted.get("multiplied", False)).evidence(dealer)

        for attempt in range(_TRIES):
            is_sensible = attempt < _TRIES // 2
            hands = self._hands(case, wanted, attempt % 3, is_sensible)
            fitting = (each for each in hands if _pass(own, evidence(each, self._dealers[0])))
            for hand in islice(fitting, 1):
                dealers = (each for each in self._dealers if _pass(tests, evidence(hand, each)))
                for dealer in islice(dealers, 2):
                    yield self._dealt(hand, stake, dealer)

    def card(self, *patterns: str) -> Card:
        """Any card will do if the deck has none like these."""
        like = cards_like(*patterns)
        return self._random.choice([c for c in self._game.deck if c in like] or self._game.deck)

    def _dealt(self, hand: _Cards, stake: Stake, dealer: _Cards) -> Found:
        moves = [Move.HIT] * (len(hand) - 2)
        moves[-1:] = [Move.DOUBLE] if stake.doubles else moves[-1:]
        if not stake.split:
            return Found(hand, hand, tuple(moves), dealer)
        seat = (hand[0], self.card(hand[0].rank), *hand[1:], self.card("9", "ten-value"))
        return Found(hand, seat, (Move.SPLIT, *moves), dealer)

    def _hands(
        self, case: Sequence[HandTests], wanted: dict[str, Any], longer: int, is_sensible: bool
    ) -> Iterator[_Cards]:
        """Built on the cards that the case names, and as short as it allows or a little longer."""
        game, random = self._game, self._random
        named = [cards_like(each) for each in wanted.get("cards") or wanted.get("includes", ())]
        if wanted.get("split_aces") and "cards" not in wanted:
            named.insert(0, cards_like("A"))
        for kind, number in wanted.get("how_many", {}).items():
            named += [cards_like(*words(kind))] * number.min
        watch = watch_for(case, game.deck)
        pools = watch.pools if watch else [frozenset(game.deck)]
        if not (pools := [pool for pool in pools if all(pool & cards for cards in named)]):
            return iter(())
        pool = sorted(random.choice(pools))
        start = [random.choice([card for card in pool if card in cards]) for cards in named]
        count = wanted.get("count")
        size = max(2 + wanted.get("doubled", 0), len(start), count.min if count else 0)
        size = len(start) if "cards" in wanted else min(size + longer, count.max if count else 99)
        stands_on = DEALER_STANDS_ON if is_sensible else BLACKJACK
        hands = self._drawn_to(tuple(start), size, pool, stands_on, set())
        may_be_low = "total" in wanted or "cards" in wanted or not is_sensible
        return (
            hand
            for hand in islice(hands, _HANDS_A_TRY)
            if may_be_low or total(hand).points >= stands_on
        )

    def _drawn_to(
        self, hand: _Cards, size: int, pool: list[Card], stands_on: int, seen: set[object]
    ) -> Iterator[_Cards]:
        to_come, (points, soft) = size - len(hand), total(hand)
        if to_come <= 0:
            yield hand
            return
        if len(hand) > 1 and points >= min(stands_on + 2 * soft, BLACKJACK):
            return
        copies = {card: self._game.decks - hand.count(card) for card in pool}
        left = [card for card in pool if copies[card] > 0]
        least_after = sum(sorted(c.points for c in left for _ in range(copies[c]))[: to_come - 1])
        self._random.shuffle(left)
        for card in {card.points: card for card in left}.values():
            values = tuple(sorted(each.points for each in (*hand, card)))
            if sum(values) + least_after <= BLACKJACK and values not in seen:
                seen.add(values)
                yield from self._drawn_to((*hand, card), size, pool, stands_on, seen)

    @cached_property
    def _dealers(self) -> list[_Cards]:
        """Finished hands: first a short, low one, and last a blackjack either way up."""
        found = []
        for place in range(_DEALERS):
            ranks = "A-6" if place % 4 == 0 else "any"  # Small cards make long hands.
            hand: _Cards = self.card("any"), self.card(ranks)
            while self._game.dealer_draws_to(hand):
                hand = (*hand, self.card(ranks))
            found.append(hand)
        ten, ace = self.card("ten-value"), self.card("A")
        found = sorted((cards for cards in found if not is_two_card_21(cards)), key=_plainness)
        return found + [cards for cards in ((ten, ace), (ace, ten)) if is_two_card_21(cards)]


def _plainness(dealer: _Cards) -> tuple[int, bool, int]:
    return len(dealer), any(card.is_ace for card in dealer), hard_total(dealer)


def _pass(tests: Iterable[tuple[str, Any]], evidence: Evidence) -> bool:
    return all(passes(test, wanted, evidence) for test, wanted in tests)
