"""What a side bet is worth from any shoe, however it has been dealt down.

Every deal that pays is listed once, in kinds of card that the bet cannot tell apart. A shoe then
only weighs that list. The cards that the bet looks at are drawn first, and any other that a line
asks about is drawn from what they leave.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.side_bets.deals import (
    MAX_HANDS,
    Deals,
    deal_all,
    is_shut_by_blackjack,
    too_intricate,
)
from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, LineMatcher, Lines
from cutcard.maths.side_bets.weighted_deals import Deal, Drawn, WeightedDeals, pile_of
from cutcard.rules.cards import DECK, Card, is_two_card_21
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet

# The next larger pile that each is part of.
_WITHIN = {
    suits: next((more for more in SUIT_PILES if set(suits) < set(more)), "") for suits in SUIT_PILES
}

# Some draws of the cards that are not looked at: the lines that they allow, and those already paid
# for in their place. Only the draws that differ from the usual then need listing.
_Others = tuple[Lines, Lines, Callable[[], Iterable[Deal]]]


class SideBetEv:
    """A shoe is its copies of each card of `DECK`, before the up-card is taken from it."""

    def __init__(self, game: Game, bet: SideBet) -> None:
        if bet.depends_on_play:
            raise CutcardError("it depends on the play, so it cannot be valued shoe by shoe")
        matcher = LineMatcher(bet, game.deck)
        upcard_kinds = (part for kind in matcher.upcard_kinds() for part in matcher.parts_of(kind))
        kinds = {upcards: _Draws(game, bet, matcher, upcards) for upcards in upcard_kinds}
        deal_all(kinds.values())

        # By what the dealer's cards are among. Where they are unknown, equal deals can merge.
        returned = defaultdict[tuple[Cards, Cards], dict[Deal, float]](lambda: defaultdict(float))
        paying = ((upcards, *each) for upcards, draws in kinds.items() for each in draws.paying())
        for listed, (upcards, holes, suits, deal, weight) in enumerate(paying):
            if listed > MAX_HANDS:
                raise too_intricate(bet)
            upcards = _of_suits(upcards, suits) if bet.after_deal else DECK
            returned[upcards, _of_suits(holes, suits) or DECK][deal] += weight
        self._deals = [
            (pile_of(upcards), pile_of(holes), WeightedDeals(each))
            for (upcards, holes), each in returned.items()
        ]
        self._shut = np.array(
            [[_shuts(game, bet, up, hole) for hole in DECK] for up in DECK], float
        )
        # Roughly, in multiplications for one shoe and one up-card.
        self.cost = sum(up.mean() * hole.mean() * deals.cost for up, hole, deals in self._deals)

    def chance_open(self, shoes: Floats, upcards: Floats) -> Floats:
        """[shoe]: that the up-card is one of these, and that no blackjack then shuts the bet."""
        size = shoes.sum(axis=1)
        shut = ((upcards @ self._shut) * shoes).sum(axis=1) / (size - 1)
        chance: Floats = (upcards.sum(axis=1) - shut) / size
        return chance

    def ev(
        self, shoes: Floats, upcards: Floats | None = None, holes: Floats | None = None
    ) -> Floats:
        """[shoe]. For a bet placed after the deal, `upcards` may be the part of each shoe that the
        up-card is known to be from. If that is one card and the next is face up too, `holes` is it.
        """
        upcards = shoes if upcards is None else upcards
        returned = np.zeros(len(shoes))
        copies = np.array([up for up, _, _ in self._deals]).reshape(-1, len(DECK)) @ upcards.T
        for (up, hole, deals), of_up in zip(self._deals, copies, strict=True):
            some = np.flatnonzero(of_up)
            if holes is not None:
                some = some[holes[some] @ hole > 0]
            dealt_from = shoes[some]
            share = of_up[some] / (dealt_from @ up)
            if holes is not None:
                share /= (dealt_from - upcards[some]) @ hole
            returned[some] += share * deals.total(dealt_from)
        if holes is None:
            return returned / self.chance_open(shoes, upcards) - 1
        size = shoes.sum(axis=1)
        ev: Floats = returned * size * (size - 1) - 1
        return ev


class _Draws(Deals):
    """The deals that have one kind of up-card, as draws from any shoe."""

    def paying(self) -> Iterator[tuple[Cards, str, Deal, float]]:
        """What a hole card in sight is among, the suits that the cards looked at are from, the
        deal, and what it adds to the return.
        """
        steps = cache(self._steps)
        other_draws = self._after_seat if self._bet.looks_at.at_seat else self._after_dealer
        for hand, orders, cards, holding in self._winning_hands():
            holes = self._parts[hand.hole[0]] if hand.hole else ()
            for allowed, instead_of, rests in other_draws(hand.cards):
                for suits, more in steps(holding & allowed, holding & instead_of):
                    seen = self._draws_of(cards, hand.pinned, suits)
                    if all(each.cards <= len(each.among) * self._game.decks for each in seen):
                        yield from ((holes, suits, (*seen, *r), orders * more) for r in rests())

    def _draws_of(self, cards: Cards, pinned: Cards, suits: str) -> list[Drawn]:
        pins = Counter(pinned).items()
        draws = [Drawn(_of_suits(self._parts[pin], suits), 0, count) for pin, count in pins]
        for card, count in Counter(sorted(cards)).items():
            kind = self._kinds[card]
            if count > (gone := sum(pin in kind for pin in pinned)):
                draws.append(Drawn(_of_suits(kind, suits), gone, count - gone))
        return draws

    def _steps(self, lines: Lines, instead_of: Lines) -> list[tuple[str, float]]:
        """What any suits gain by these lines, what a colour gains on top, and a suit on that."""
        odds_of = self._matcher.odds_of
        gains = {
            suits: odds_of(lines & held).profit - odds_of(instead_of & held).profit
            for suits, held in zip(SUIT_PILES, self._matcher.by_suits, strict=True)
        }
        steps = {suits: gain - gains.get(_WITHIN[suits], 0) for suits, gain in gains.items()}
        return [(suits, float(more)) for suits, more in steps.items() if more]

    def _after_seat(self, cards: Cards) -> Iterator[_Others]:
        matcher, upcard = self._matcher, self.upcard
        lines = matcher.by_seat(cards[:2], upcard)
        if hole_card := cards[2:]:
            yield lines & matcher.by_blackjack[is_two_card_21((upcard, *hole_card))], 0, _no_more
            return
        up = (_one_of(self._kinds[upcard], cards),) if self._bet.looks_at is Looks.SEAT else ()
        usual = lines & matcher.by_blackjack[False]
        yield usual, 0, lambda: [up]
        if holes := tuple(card for card in matcher.deck if is_two_card_21((upcard, card))):
            blackjack = *up, _one_of(holes, (upcard, *cards))
            yield lines & matcher.by_blackjack[True], usual, lambda: [blackjack]

    def _after_dealer(self, cards: Cards) -> Iterator[_Others]:
        dealt = (self.upcard, *cards)
        blackjack = is_two_card_21(dealt)
        if blackjack and self._shut_by_blackjack:
            return
        lines = self._matcher.by_blackjack[blackjack]
        usual = lines & max(self._seat_pairs, key=lambda allowed: len(self._seat_pairs[allowed]))
        yield usual, 0, _no_more
        for allowed, pairs in self._seat_pairs.items():
            yield lines & allowed, usual, partial(self._seat_draws, pairs, dealt)

    def _seat_draws(self, pairs: list[Cards], dealt: Cards) -> Iterator[Deal]:
        groups = {group[0]: group for group in self._seat_cards}
        for first, second in pairs:
            yield _one_of(groups[first], dealt), _one_of(groups[second], (*dealt, first))


def _no_more() -> list[Deal]:
    return [()]


def _shuts(game: Game, bet: SideBet, upcard: Card, hole_card: Card) -> bool:
    return is_shut_by_blackjack(game, bet, upcard) and is_two_card_21((upcard, hole_card))


def _one_of(cards: Cards, dealt: Cards) -> Drawn:
    return Drawn(cards, sum(card in cards for card in dealt), 1)


@cache
def _of_suits(cards: Cards, suits: str) -> Cards:
    return tuple(card for card in cards if card.suit in suits)
