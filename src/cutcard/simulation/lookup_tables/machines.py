"""Machines that are shown a side bet's cards one by one, and whose state says which lines hold."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from cutcard.maths.side_bets.deals import MAX_HANDS, too_intricate
from cutcard.maths.side_bets.line_matcher import Cards, LineMatcher, Lines
from cutcard.rules.cards import BLACKJACK, DECK, Card, hard_total
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, SideBet
from cutcard.simulation.kernels.records import U32

_NO_HOPE = 0  # The state in which no line can hold, which every card leaves as it is.
_Hand = TypeVar("_Hand", bound=Hashable)


class _Seen(NamedTuple):
    cards: Cards  # Sorted, each as the first of its kind.
    lines: Lines  # Those that the order of the cards has not ruled out.


class _Held(NamedTuple):
    cards: Cards  # Sorted, each as the lowest of its kind.
    split: bool  # Only a blackjack minds, so a third card forgets it.


_HOPELESS = _Seen((), 0)


class _Machine(NamedTuple):
    """Its states are those that take another card, and then the ends."""

    firsts: list[int]
    after: U32  # [state that takes a card, card]
    lines: list[Lines]  # [state]


class Machines:
    """Those of all the bets, in one table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._after = [_dead_ends(1)]
        self.lines = [0]
        self.for_seat_hands: list[list[int]] = []  # [machine, whether split]: its first state.
        self._ends = {0: _NO_HOPE}

    @property
    def after(self) -> U32:
        """[state, card]"""
        return np.concatenate(self._after)

    def add(self, bet: SideBet) -> int:
        """For cards whose number no player chooses. Returns the first state."""
        (machine,) = _machines_of(self._game, bet)
        return self._add(machine)[0]

    def add_for_seat_hand(self, bet: SideBet) -> tuple[int, int]:
        """Returns the run of `for_seat_hands` that its machines make."""
        first = len(self.for_seat_hands)
        self.for_seat_hands += map(self._add, _machines_of(self._game, bet))
        return first, len(self.for_seat_hands)

    def _add(self, machine: _Machine) -> list[int]:
        """Returns its first states. Machines share their ends."""
        start, going_on = len(self.lines), len(machine.after)
        self.lines += machine.lines[:going_on]
        ends = list(map(self._end, machine.lines[going_on:]))
        states = np.array([*range(start, start + going_on), *ends], np.uint32)
        self._after += states[machine.after], _dead_ends(len(self.lines) - start - going_on)
        return [start + first for first in machine.firsts]

    def _end(self, lines: Lines) -> int:
        if lines not in self._ends:
            self._ends[lines] = len(self.lines)
            self.lines.append(lines)
        return self._ends[lines]


def _dead_ends(count: int) -> U32:
    return np.full((count, len(DECK)), _NO_HOPE, np.uint32)


def _states_in(machines: list[_Machine]) -> int:
    return sum(len(machine.lines) for machine in machines)


# A study makes a simulator for each number of seats, and a machine can take seconds to build.
@cached(
    LRUCache(MAX_HANDS, getsizeof=_states_in),
    key=lambda game, bet: (game.dealer_hits_soft_17, bet.model_dump_json()),
    lock=Lock(),
)
def _machines_of(game: Game, bet: SideBet) -> list[_Machine]:
    """A seat has too many hands for one machine, so each group of tests has its own."""
    matcher = LineMatcher(bet)
    if bet.looks_at is not Looks.SEAT_HAND:
        return [_of_dealt_cards(game, bet, matcher)]
    by_rank, _by_suit, *naming = matcher.hand_aspects()  # The kernels keep the suits seen.
    return [_of_aspect(bet, *aspect) for aspect in (by_rank, *naming)]


def _of_dealt_cards(game: Game, bet: SideBet, matcher: LineMatcher) -> _Machine:
    kind_of = {card: kind[0] for kind in matcher.hand_kinds() for card in kind}
    by_place, most = cache(matcher.by_place), bet.looks_at.card_count

    def takes_card(cards: Cards) -> bool:
        return len(cards) < max(most, 2) if most else game.dealer_draws_to(cards)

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
    return _built(bet, [first], matcher.hand_parts(), drawn, goes_on, lines_of)


def _of_aspect(bet: SideBet, kinds: Sequence[Cards], verdict: Callable[..., Lines]) -> _Machine:
    def drawn(hand: _Held, card: Card) -> _Held:
        return _Held(tuple(sorted((*hand.cards, card))), hand.split and len(hand.cards) < 2)

    def goes_on(hand: _Held) -> bool:
        return hard_total(hand.cards) < BLACKJACK

    def lines_of(hand: _Held) -> Lines:
        return verdict(hand.cards, split=hand.split) if len(hand.cards) > 1 else 0

    lowest_first = [sorted(kind, key=lambda card: card.points) for kind in kinds]
    firsts = [_Held((), split) for split in (False, True)]
    return _built(bet, firsts, lowest_first, drawn, goes_on, lines_of)


def _built(
    bet: SideBet,
    firsts: list[_Hand],
    groups: Sequence[Sequence[Card]],
    drawn: Callable[[_Hand, Card], _Hand],
    goes_on: Callable[[_Hand], bool],
    lines_of: Callable[[_Hand], Lines],
) -> _Machine:
    """The first card of each group stands for the rest."""
    # Every hand is dealt before any is matched, which is slower, so that a refusal comes early.
    hands, draws, met = firsts.copy(), [], dict.fromkeys(firsts)
    for hand in hands:  # It grows as it is read.
        draws.append([drawn(hand, group[0]) for group in groups])
        new = {longer: None for longer in draws[-1] if longer not in met}
        met |= new
        hands += filter(goes_on, new)
        if len(met) > MAX_HANDS:
            raise too_intricate(bet)
    states = {hand: state for state, hand in enumerate(hands)}
    ends: dict[Lines, int] = {}
    for hand in met:
        if hand not in states:
            states[hand] = ends.setdefault(lines_of(hand), len(hands) + len(ends))
    by_group = np.array([[states[each] for each in longer] for longer in draws], np.uint32)
    group_of = {card: place for place, group in enumerate(groups) for card in group}
    after = by_group[:, [group_of[card] for card in DECK]]
    return _Machine([states[first] for first in firsts], after, [*map(lines_of, hands), *ends])
