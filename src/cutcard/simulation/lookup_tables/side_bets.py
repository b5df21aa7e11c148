"""Compiles side bets from their conditions.

A bet becomes a machine that is shown its cards one by one, and ends in a state that says which
lines hold. What the machine need not follow, such as the up-card, is a table of its own.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cutcard.maths.side_bets.deals import MAX_HANDS, too_intricate
from cutcard.maths.side_bets.line_matcher import SUIT_PILES, Cards, LineMatcher, Lines
from cutcard.rules.cards import DECK, SUITS, Card, read_cards
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks, Prize, SideBet
from cutcard.simulation.kernels.layout import (
    FIRST_SIDE_BET,
    NO_LINE,
    SUIT_BITS,
    SideBets,
    SideBetTerms,
)
from cutcard.simulation.lookup_tables.counting import ramp_by_level
from cutcard.simulation.lookup_tables.payouts import bust_mark
from cutcard.simulation.plan import MAX_UNITS, SideBetPlan
from cutcard.simulation.scenario import Scenario

_SUIT_OF = np.array([1 << SUITS.index(card.suit) for card in DECK])
_NO_HOPE = 0  # The state in which no line can hold, which every card leaves as it is.
_UPCARD = Card("As")
# Seat cards beside that up-card, by how many are of its rank and how many are copies of it.
_MATCHES = {
    (0, 0): "2s 2s",
    (1, 0): "Ah 2s",
    (1, 1): "As 2s",
    (2, 0): "Ah Ah",
    (2, 1): "As Ah",
    (2, 2): "As As",
}


def best_first(bet: SideBet) -> list[Prize]:
    """The order of a compiled bet's lines. Of equals, the first listed comes first."""
    return sorted(bet.prizes, key=lambda prize: -prize.odds.profit)


def side_bets_of(scenario: Scenario) -> SideBets:
    ids, states = scenario.plan.side_bets, _States(scenario.game)
    all_terms = SideBetTerms.array(len(ids))
    for terms, (id, betting) in zip(all_terms, ids.items(), strict=True):
        bet = scenario.game.side_bets[id]
        prizes = best_first(bet)
        matcher = LineMatcher(bet.model_copy(update={"lines": [prize.line for prize in prizes]}))
        terms.spots, terms.first_state = scenario.spots(id), states.add(bet, matcher) << SUIT_BITS
        _fill_looks(terms, bet.looks_at, scenario.seats)
        _fill_verdicts(terms, matcher)
        _fill_betting(terms, bet, betting, scenario)
        terms.profit[: len(prizes)] = [int(each.odds.profit * scenario.chips) for each in prizes]
        terms.line_count, terms.profit[NO_LINE] = len(prizes), -scenario.chips
        if bet.pushes_if_seat_busts_with:
            terms.pushing_mark = bust_mark(bet.pushes_if_seat_busts_with)
    following = FIRST_SIDE_BET + np.flatnonzero(all_terms["follows_dealer"])
    after = np.array(states.after) << SUIT_BITS | _SUIT_OF
    return SideBets(
        terms=np.asarray(all_terms),
        following_dealer=following.astype(np.uint8),
        after=after.astype(np.uint32),
        lines=np.array(states.lines),
    )


def _fill_looks(terms: SideBetTerms, looks: Looks, seats: int) -> None:
    first, up, second, hole = 0, seats, seats + 1, 2 * seats + 1
    seen = [first, second, up, hole][: looks.card_count] if looks.at_seat else [up, hole]
    terms.places[: len(seen)], terms.place_count = seen, len(seen)
    terms.at_seat, terms.follows_dealer = looks.at_seat, looks is Looks.DEALER_HAND


def _fill_verdicts(terms: SideBetTerms, matcher: LineMatcher) -> None:
    terms.by_upcard[:] = [matcher.by_upcard(card) for card in DECK]
    terms.by_blackjack[:] = matcher.by_blackjack[False], matcher.by_blackjack[True]
    piles = [sum(1 << SUITS.index(suit) for suit in pile) for pile in SUIT_PILES]
    for suits in range(1 << SUIT_BITS):
        terms.by_suits[suits] = matcher.by_suits[[suits & ~pile for pile in piles].index(0)]
    terms.line_of_case[: len(matcher.line_of_case)] = matcher.line_of_case
    terms.line_of_case[NO_LINE] = NO_LINE
    terms.asks_seat = matcher.asks_seat
    if matcher.asks_seat:
        terms.by_seat[:] = [[matcher.by_seat_alone((one, two)) for two in DECK] for one in DECK]
    for matches, cards in _MATCHES.items():
        terms.by_matches[matches] = matcher.by_matches(read_cards(cards), _UPCARD)


def _fill_betting(
    terms: SideBetTerms, bet: SideBet, betting: SideBetPlan, scenario: Scenario
) -> None:
    if count := scenario.plan.count_for(betting):
        terms.counted, terms.count_used = True, scenario.plan.counts.index(count)
    always = betting.at is None
    trigger = {} if betting.at is None else {betting.at: betting.units}
    terms.ramp[:] = ramp_by_level(betting.units * always, trigger)
    terms.after_deal = bet.after_deal is not None
    terms.on_upcard[:] = [card in (betting.upcards or DECK) for card in DECK]
    terms.cap = (bet.after_deal and bet.after_deal.max_times_main_bet) or MAX_UNITS


class _Seen(NamedTuple):
    cards: Cards  # Sorted, each as the first of its kind.
    lines: Lines  # Those that the order of the cards has not ruled out.


_HOPELESS = _Seen((), 0)


class _States:
    """The machines of all the bets, in one table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.after = [[_NO_HOPE] * len(DECK)]
        self.lines = [0]
        self._ends = {0: _NO_HOPE}

    def add(self, bet: SideBet, matcher: LineMatcher) -> int:
        """Returns the bet's first state."""
        kinds = matcher.hand_kinds()
        parts = [(kind[0], part) for kind in kinds for part in matcher.parts_of(kind)]
        part_of = {card: place for place, (_, part) in enumerate(parts) for card in part}
        by_place = cache(matcher.by_place)

        def drawn(hand: _Seen, kind: Card, card: Card) -> _Seen:
            cards = tuple(sorted((*hand.cards, kind)))
            ends = matcher.asks_last and not self._takes_card(bet, cards)
            lines = hand.lines & by_place(len(cards), card)
            lines &= matcher.by_last(card) if ends else -1
            return _Seen(cards, lines) if lines else _HOPELESS

        # Every hand is dealt before any is matched, which is slower, so that a refusal comes early.
        hands = [_Seen((), (1 << len(matcher.line_of_case)) - 1)]
        draws, met = [], {_HOPELESS}
        for hand in hands:  # It grows as it is read.
            draws.append([drawn(hand, kind, part[0]) for kind, part in parts])
            new = [longer for longer in dict.fromkeys(draws[-1]) if longer not in met]
            met.update(new)
            hands += [longer for longer in new if self._takes_card(bet, longer.cards)]
            if len(met) > MAX_HANDS:
                raise too_intricate(bet)
        states = {hand: self._new_state(0) for hand in hands}
        for state, by_part in zip(states.values(), draws, strict=True):
            after = [states.get(longer) or self._end(matcher, longer) for longer in by_part]
            self.after[state] = [after[part_of[card]] for card in DECK]
        return states[hands[0]]

    def _takes_card(self, bet: SideBet, cards: Cards) -> bool:
        most = bet.looks_at.card_count
        return len(cards) < max(most, 2) if most else self._game.dealer_draws_to(cards)

    def _end(self, matcher: LineMatcher, seen: _Seen) -> int:
        lines = seen.lines & matcher.by_hand(seen.cards)
        if lines not in self._ends:
            self._ends[lines] = self._new_state(lines)
        return self._ends[lines]

    def _new_state(self, lines: Lines) -> int:
        self.after.append([_NO_HOPE] * len(DECK))
        self.lines.append(lines)
        return len(self.lines) - 1
