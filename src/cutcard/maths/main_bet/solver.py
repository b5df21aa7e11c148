"""Values the decisions on one hand, under some reveals of one shape, for every up-card at once.

Arrays run [up, ..., lane], where `up` counts the faces that the up-card can be. All profit and
stake here leave out the rounds that a peek ends; `live` is the chance of the rest.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.dealer import DEALER_BLACKJACK
from cutcard.maths.hands import ACE, TEN, VALUES
from cutcard.maths.main_bet.chart import Chart
from cutcard.maths.main_bet.kernels import DOUBLE, HIT, STAND, SURRENDER, Prizes, Shoes, value_hands
from cutcard.maths.main_bet.states import (
    faces_for,
    prizes_by_cards_held,
    prizes_by_hand,
    sets_of,
    states_for,
)
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Draw, Reveals, Shape
from cutcard.rules.cards import BLACKJACK

ACTIONS = SURRENDER + 1
_STAKES = np.array([1.0, 1.0, 2.0, 1.0])


@dataclass(frozen=True)
class Situation:
    """What is known when a hand is played, its own cards aside."""

    pair: int | None = None  # The value that was split.
    seen: tuple[int, ...] = ()  # Pair cards in other hands, by face.
    unseen: int = 0  # Further pair cards in other hands, whose suits are not known.

    @property
    def elsewhere(self) -> int:
        return len(self.seen) + self.unseen


class Options(NamedTuple):
    profit: Floats  # [up, state, action, lane]; minus infinity where the action is not legal.
    live: Floats  # [up, state]
    hits: Bools  # [up, any state, lane], as played after the first action.


class Play(NamedTuple):
    """How each two-card hand is played in a situation, and what comes of it."""

    states: Ints
    slots: Ints  # [first face, second face]: the hand's place in `states`.
    action: Ints  # [up, slot, lane]
    result: Floats  # [up, slot, profit or stake, lane]
    live: Floats
    hits: Bools


class Solver:
    def __init__(
        self,
        model: GameModel,
        shape: Shape,
        prizes: Prizes,
        *,
        copies: Floats | None = None,
        upcard: int | None = None,
    ) -> None:
        """`copies` of each multiplier card are in the shoe. `upcard` is the one face to solve."""
        self.model, self.prizes, self.shape = model, prizes, shape
        self.lanes = prizes.times.shape[1]
        self.states = states_for(model.hands, shape)
        full = np.full(len(shape), float(model.game.decks))
        self.faces = faces_for(model, shape, full if copies is None else copies)
        self.ups = np.flatnonzero(self.faces.in_shoe) if upcard is None else np.array([upcard])
        self.upcards = self.faces.value[self.ups]
        self._in_model = np.searchsorted(model.upcards, self.upcards)
        self.chart: Chart | None = None  # Followed in place of best play.
        self.records = False  # Whether best play's later hits are kept, which takes time.
        self._of_value = self.faces.value[:, None] == np.arange(VALUES)

    @classmethod
    def knowing(cls, model: GameModel, reveals: Reveals) -> Self:
        return cls(model, reveals.shape, prizes_by_cards_held(model.game, reveals))

    @classmethod
    def ignoring(cls, model: GameModel, draws: list[tuple[float, Draw]]) -> Self:
        """For a player who is paid the multipliers of these kinds of round, but never looks."""
        solver = cls(model, (), prizes_by_hand(model.game, model.hands, draws))
        solver.states = solver.states._replace(prize=solver.states.hand)
        return solver

    def faces_of(self, value: int | None) -> Ints:
        """Those of one value, or of any, that the shoe holds."""
        wanted = True if value is None else self.faces.value == value
        return np.flatnonzero(wanted & (self.faces.in_shoe > 0))

    def left(self, *gone: int) -> Floats:
        """[up, face]: what is in the shoe once the up-card and these faces are out."""
        left = self.faces.in_shoe - np.bincount(gone, minlength=len(self.faces.in_shoe))
        by_upcard: Floats = np.maximum(left - (self.ups[:, None] == np.arange(len(left))), 0)
        return by_upcard

    def chances(self, situation: Situation, *in_hand: int) -> Floats:
        """[up, face]: the chance that the next card is that."""
        left = self.left(*situation.seen, *in_hand)
        pool = left @ self._of_value
        cards = self._without_unseen(pool, situation)
        of_value = cards / cards.sum(axis=1, keepdims=True) / np.maximum(pool, 1)
        chances: Floats = left * of_value[:, self.faces.value]
        return chances

    def shoes(self, situation: Situation) -> Shoes:
        left = self.left(*situation.seen)
        pool = left @ self._of_value
        unpeeked_ten = (self.upcards == TEN) & ~self.model.peeks[TEN]
        return Shoes(
            upcard=self._in_model,
            size=int(self.model.shoe.sum()) - 1 - situation.elsewhere,
            cards=self._without_unseen(pool, situation).T.copy(),
            pool=pool.T.copy(),
            copies=sets_of(self.shape) @ left[:, : len(self.shape)].T,
            double_returned=unpeeked_ten & self.model.game.double_returned_against_ten,
            dealer=self.model.dealer,
            rows=self.rows(situation),
            order=self._order(situation.pair),
        )

    def rows(self, situation: Situation) -> Ints:
        return self.model.rows[situation.pair if situation.elsewhere else None, situation.elsewhere]

    def dealer_odds(self, situation: Situation, states: Ints) -> Floats:
        """[up, state, outcome]"""
        rows = self.rows(situation)[self.states.hand[states]]
        odds: Floats = self.model.dealer[rows, self._in_model[:, None]]
        return odds

    def options(self, situation: Situation, asked: Ints, hits: Bools | None = None) -> Options:
        """The value of each action in the `asked` states; later cards go by `hits` if given."""
        hits = self._chart_hits(self.chart) if self.chart else hits
        follow = hits is not None
        if hits is None:
            resplits = situation.pair is not None and self.model.split_hands(situation.pair) > 2
            kept = len(self.states.hand) if self.records or resplits else 0
            hits = np.zeros((len(self.ups), kept, self.lanes), bool)
        returns = value_hands(self.states, self.shoes(situation), self.prizes, asked, hits, follow)

        blackjack = self.dealer_odds(situation, asked)[:, :, DEALER_BLACKJACK, None]
        live = 1 - blackjack * self.model.peeks[self.upcards, None, None]
        profit = np.empty((*returns.shape[:2], ACTIONS, self.lanes))
        profit[:, :, :SURRENDER] = returns
        profit[:, :, SURRENDER] = (1 - blackjack) / 2
        if situation.pair is None:
            natural = self.is_blackjack(asked)
            paid = self.blackjack_return(asked[natural]) * (1 - blackjack[:, natural])
            profit[:, natural, STAND] = paid + blackjack[:, natural]
        profit -= (live * _STAKES)[..., None]
        profit[:, ~self.legal(situation, asked)] = -np.inf
        return Options(profit, live[..., 0], hits)

    def play(self, situation: Situation, like: Play | None = None) -> Play:
        """Plays every two-card hand: as in `like`, or else by the chart, or else at best."""
        states, slots = (like.states, like.slots) if like else self._openings(situation.pair)
        profit, live, hits = self.options(situation, states, like.hits if like else None)
        if like:
            action = like.action
        elif self.chart:
            action = self._chart_actions(self.chart, states, profit)
        else:
            action = profit.argmax(axis=2)
        chosen = np.take_along_axis(profit, action[:, :, None], axis=2)[:, :, 0]
        result = np.stack([chosen, _STAKES[action] * live[..., None]], axis=2)
        return Play(states, slots, action, result, live, hits)

    def is_blackjack(self, states: Ints) -> Bools:
        hands, hand = self.model.hands, self.states.hand[states]
        natural: Bools = (hands.size[hand] == 2) & (hands.total[hand] == BLACKJACK)
        return natural

    def blackjack_return(self, states: Ints) -> Floats:
        """[state, lane]"""
        row = self.states.prize[states]
        usual = 1 + float(self.model.game.blackjack_pays.profit)
        return self.prizes.plain[row, None] * usual + self.prizes.times[row]

    def cells(self, states: Ints) -> tuple[Ints, Ints, Ints]:
        """Indexes into a chart, which broadcast to [up, state]."""
        hands, hand = self.model.hands, self.states.hand[states]
        return self.upcards[:, None], hands.soft[hand], hands.total[hand]

    def legal(self, situation: Situation, states: Ints) -> Bools:
        """[state, action]"""
        game, hands, hand = self.model.game, self.model.hands, self.states.hand[states]
        was_split = situation.pair is not None
        draws = ~hands.ended[hand] & (situation.pair != ACE or game.hit_split_aces)
        opens = draws & (hands.size[hand] == 2)
        legal = np.ones((len(states), ACTIONS), bool)
        legal[:, HIT] = draws
        legal[:, DOUBLE] = opens & self.model.may_double[hand]
        legal[:, DOUBLE] &= game.double_after_split or not was_split
        legal[:, SURRENDER] = opens & (game.surrender == "late" and not was_split)
        return legal

    def _openings(self, pair: int | None) -> tuple[Ints, Ints]:
        hands, faces, firsts = self.model.hands, self.faces, self.faces_of(pair)
        # A model made for one split has that pair's card as its root.
        one_card = hands.after[0, faces.value[firsts]] if hands.size[0] == 0 else 0 * firsts
        two_cards = hands.after[one_card[:, None], faces.value]
        dealt = self.states.lookup[two_cards, faces.held[firsts, None] | faces.held]
        states, places = np.unique(dealt, return_inverse=True)
        slots = np.zeros((len(faces.value),) * 2, np.int64)
        slots[firsts] = places
        return states, slots

    def _order(self, pair: int | None) -> Ints:
        """The hands that can be reached, largest first."""
        hands = self.model.hands
        wanted = hands.size >= 2
        if pair is not None:
            wanted &= hands.counts[:, pair] > 0
        return np.flatnonzero(wanted)[::-1].copy()

    def _without_unseen(self, pool: Floats, situation: Situation) -> Floats:
        cards: Floats = pool - situation.unseen * (np.arange(VALUES) == situation.pair)
        return cards.clip(min=0)

    def _chart_hits(self, chart: Chart) -> Bools:
        hits = chart.hits[self.cells(np.arange(len(self.states.hand)))]
        hits &= ~self.model.hands.ended[self.states.hand]
        return np.repeat(hits[..., None], self.lanes, axis=2)

    def _chart_actions(self, chart: Chart, states: Ints, profit: Floats) -> Ints:
        cells = self.cells(states)
        action = np.full((*profit.shape[:2], self.lanes), STAND)
        for wanted, each in (
            (chart.hits[cells], HIT),
            (chart.opening[cells] == DOUBLE, DOUBLE),
            (chart.opening[cells] == SURRENDER, SURRENDER),
        ):
            action[wanted[..., None] & np.isfinite(profit[:, :, each])] = each
        return action
