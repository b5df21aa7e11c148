"""Machines that are shown a side bet's cards one by one, and whose state says which lines hold."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from cutcard.maths.side_bets.deals import MAX_HANDS, too_intricate
from cutcard.maths.side_bets.line_matcher import Cards, LineMatcher, Lines
from cutcard.rules.cards import BLACKJACK, DECK, Card, hard_total
from cutcard.rules.game import Game
from cutcard.rules.side_bets import SideBet

_NO_HOPE = 0  # The state in which no line can hold, which every card leaves as it is.
_Hand = TypeVar("_Hand", bound=Hashable)


class _Seen(NamedTuple):
    cards: Cards  # Sorted, each as the first of its kind.
    lines: Lines  # Those that the order of the cards has not ruled out.


class _Held(NamedTuple):
    cards: Cards  # Sorted, each as the lowest of its kind.
    split: bool  # Only a blackjack minds, so a third card forgets it.


_HOPELESS = _Seen((), 0)


class Machines:
    """Those of all the bets, in one table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.after = [[_NO_HOPE] * len(DECK)]
        self.lines = [0]
        self.for_seat_hands: list[list[int]] = []  # [machine, whether split]: its first state.
        self._ends = {0: _NO_HOPE}

    def add(self, bet: SideBet, matcher: LineMatcher) -> int:
        """For cards whose number no player chooses. Returns the first state."""
        kind_of = {card: kind[0] for kind in matcher.hand_kinds() for card in kind}
        by_place, most = cache(matcher.by_place), bet.looks_at.card_count

        def takes_card(cards: Cards) -> bool:
            return len(cards) < max(most, 2) if most else self._game.dealer_draws_to(cards)

        def drawn(hand: _Seen, card: Card) -> _Seen:
            cards = tuple(sorted((*hand.cards, kind_of[card])))
            lines = hand.lines & by_place(len(cards), card)
            lines &= matcher.by_last(card) if matcher.asks_last and not takes_card(cards) else -1
            return _Seen(cards, lines) if lines else _HOPELESS

        def goes_on(hand: _Seen) -> bool:
            return hand != _HOPELESS and takes_card(hand.cards)

        def lines_of(hand: _Seen) -> Lines:
            return 0 if goes_on(hand) else hand.lines & matcher.by_hand(hand.cards)

        first = _Seen((), (1 << len(matcher.line_of_case)) - 1)
        return self._add(bet, [first], matcher.hand_parts(), drawn, goes_on, lines_of)[0]

    def add_for_seat_hand(self, bet: SideBet, matcher: LineMatcher) -> tuple[int, int]:
        """A seat has too many hands for one machine, so each group of tests has its own.

        Returns the run of `for_seat_hands` that they make.
        """
        first = len(self.for_seat_hands)
        by_rank, _by_suit, *naming = matcher.hand_aspects()  # The kernels keep the suits seen.
        self.for_seat_hands += [self._add_aspect(bet, *aspect) for aspect in (by_rank, *naming)]
        return first, len(self.for_seat_hands)

    def _add_aspect(
        self, bet: SideBet, kinds: Sequence[Cards], verdict: Callable[..., Lines]
    ) -> list[int]:
        def drawn(hand: _Held, card: Card) -> _Held:
            return _Held(tuple(sorted((*hand.cards, card))), hand.split and len(hand.cards) < 2)

        def goes_on(hand: _Held) -> bool:
            return hard_total(hand.cards) < BLACKJACK

        def lines_of(hand: _Held) -> Lines:
            return verdict(hand.cards, split=hand.split) if len(hand.cards) > 1 else 0

        lowest_first = [sorted(kind, key=lambda card: card.points) for kind in kinds]
        firsts = [_Held((), split) for split in (False, True)]
        return self._add(bet, firsts, lowest_first, drawn, goes_on, lines_of)

    def _add(
        self,
        bet: SideBet,
        firsts: list[_Hand],
        groups: Sequence[Sequence[Card]],
        drawn: Callable[[_Hand, Card], _Hand],
        goes_on: Callable[[_Hand], bool],
        lines_of: Callable[[_Hand], Lines],
    ) -> list[int]:
        """Returns the states of `firsts`. The first card of each group stands for the rest."""
        # Every hand is dealt before any is matched, which is slower, so that a refusal comes early.
        hands, draws, met = firsts.copy(), [], dict.fromkeys(firsts)
        for hand in hands:  # It grows as it is read.
            draws.append([drawn(hand, group[0]) for group in groups])
            new = {longer: None for longer in draws[-1] if longer not in met}
            met |= new
            hands += filter(goes_on, new)
            if len(met) > MAX_HANDS:
                raise too_intricate(bet)
        states = {hand: self._new_state(lines_of(hand)) for hand in hands}
        states |= {hand: self._end(lines_of(hand)) for hand in met if hand not in states}
        group_of = {card: place for place, group in enumerate(groups) for card in group}
        for hand, longer in zip(hands, draws, strict=True):
            after = [states[each] for each in longer]
            self.after[states[hand]] = [after[group_of[card]] for card in DECK]
        return [states[first] for first in firsts]

    def _end(self, lines: Lines) -> int:
        if lines not in self._ends:
            self._ends[lines] = self._new_state(lines)
        return self._ends[lines]

    def _new_state(self, lines: Lines) -> int:
        self.after.append([_NO_HOPE] * len(DECK))
        self.lines.append(lines)
        return len(self.lines) - 1
