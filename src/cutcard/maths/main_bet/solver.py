"""Values the decisions on one hand, under some reveals of one shape, for every `up` at once.

An `up` is one way for the dealer's face-up cards to show, by face, and arrays run [up, ..., lane].
All profit and stake here leave out the rounds that a peek ends.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import HELD, PLAIN, TIMES
from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.kernels.drawing import Shoes
from cutcard.maths.main_bet.kernels.following import follow_hands
from cutcard.maths.main_bet.kernels.job import Choices, Valued
from cutcard.maths.main_bet.kernels.valuing import Valuer
from cutcard.maths.main_bet.prizes import Prizes, prizes_by_cards_held, prizes_by_hand
from cutcard.maths.main_bet.states import faces_for, states_for
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Draw, Reveals, Shape
from cutcard.rules.cards import Card
from cutcard.rules.main_bet.hand import Stake


class Situation(NamedTuple):
    """What is known when a hand is played, its own cards aside."""

    stake: Stake = Stake()
    pair: int | None = None  # The value that was split.
    seen: tuple[int, ...] = ()  # Pair cards in other hands, by face.
    unseen: int = 0  # Further pair cards in other hands, whose suits are not known.

    @property
    def elsewhere(self) -> int:
        return len(self.seen) + self.unseen


class Play(NamedTuple):
    """How each two-card hand is played in a situation, and what comes of it."""

    states: Ints
    slots: Ints  # [first face, second face]: the hand's place in `states`.
    action: NDArray[np.uint8]  # [up, slot, lane]
    result: Floats  # [up, slot, figure, lane]
    choices: Choices  # Empty unless they were wanted.


class Policy(Protocol):
    """A way to play other than the best."""

    def choices(self, solver: "Solver", stake: Stake) -> Choices:
        """Only legal ones."""

    def splits(self, solver: "Solver", first: int, second: int) -> Bools:
        """[up]: whether it splits these two faces."""


class Solver:
    def __init__(
        self,
        model: GameModel,
        shape: Shape,
        prizes: Prizes,
        *,
        copies: Floats | None = None,
        up: Sequence[int] | None = None,
    ) -> None:
        """`copies` of each multiplier card are in the shoe. `up` is the only one to solve."""
        self.model, self.prizes, self.shape = model, prizes, shape
        self.lanes = prizes.times.shape[1]
        self.states = states_for(model, shape)
        full = np.full(len(shape), float(model.game.decks))
        self.faces = faces = faces_for(model, shape, full if copies is None else copies)
        starts = model.compiled.dealer.starts
        every = combinations_with_replacement(range(len(faces.value)), len(starts[0]))
        ups = np.array(list(every) if up is None else [up])
        left = faces.in_shoe - (ups[..., None] == np.arange(len(faces.value))).sum(axis=1)
        dealt = np.all(left >= 0, axis=1)
        self.ups, self._left = ups[dealt], left[dealt]  # [up, card] and [up, face]
        showing = np.sort(faces.value[self.ups]).tolist()
        self.starts = np.array([starts.index(tuple(values)) for values in showing])
        self._in_model = np.searchsorted(model.starts, self.starts)
        self.peeks: Bools = model.compiled.peeks[self.starts]
        self.policy: Policy | None = None
        self.records = False  # Whether best play's choices are kept, which takes time.
        self._of_value = faces.value[:, None] == np.arange(VALUES)
        self._openings: dict[int | None, tuple[Ints, Ints]] = {}

    @classmethod
    def knowing(cls, model: GameModel, reveals: Reveals) -> Self:
        return cls(model, reveals.shape, prizes_by_cards_held(reveals))

    @classmethod
    def ignoring(cls, model: GameModel, draws: list[tuple[float, Draw]]) -> Self:
        """For a player who is paid the multipliers of these kinds of round, but never looks."""
        solver = cls(model, (), prizes_by_hand(model.game, model.hands, draws))
        solver.states = solver.states._replace(prize=solver.states.hand)
        return solver

    def without(self, card: Card) -> Self:
        """With no reveal, for a fresh shoe less one card. It can follow this solver's plays."""
        other = copy(self)
        other.model = GameModel(self.model.game, gone=[card])
        other.faces = faces_for(other.model, (), np.zeros(0))
        other._left = self.left(self.model.compiled.kind_of[card])
        return other

    def faces_of(self, value: int | None) -> Ints:
        """Those of one value, or of any, that the shoe holds."""
        wanted = True if value is None else self.faces.value == value
        return np.flatnonzero(wanted & (self.faces.in_shoe > 0))

    def chance_of_ups(self) -> Floats:
        in_shoe, cards = self.faces.in_shoe[self.ups], self.faces.in_shoe.sum()
        chance: Floats = in_shoe[:, 0] / cards
        if self.ups.shape[1] > 1:
            is_pair = self.ups[:, 0] == self.ups[:, 1]
            chance *= np.where(is_pair, in_shoe[:, 1] - 1, 2 * in_shoe[:, 1]) / (cards - 1)
        return chance

    def chance_of_deals(self) -> Floats:
        """[up, first face, second face]"""
        first = self.chance_of_ups()[:, None] * self.chances(Situation())
        second = [self.chances(Situation(), face) for face in range(first.shape[1])]
        return first[:, :, None] * np.stack(second, axis=1)

    def left(self, *gone: int) -> Floats:
        """[up, face]: what is in the shoe once the dealer's start and these faces are out."""
        left: Floats = np.maximum(self._left - np.bincount(gone, minlength=self._left.shape[1]), 0)
        return left

    def chances(self, situation: Situation, *in_hand: int) -> Floats:
        """[up, face]: the chance that the next card is that."""
        left = self.left(*situation.seen, *in_hand)
        pool = left @ self._of_value
        cards = self._without_unseen(pool, situation)
        of_value = cards / cards.sum(axis=1, keepdims=True) / np.maximum(pool, 1)
        chances: Floats = left * of_value[:, self.faces.value]
        return chances

    def two_cards(self, first: Ints | int, second: Ints | int) -> Ints:
        """The states that faces make."""
        after, faces = self.model.compiled.hands.after, self.faces
        hand = self.model.place_of(after[after[0, faces.kind[first]], faces.kind[second]])
        states: Ints = self.states.lookup[hand, faces.held[first] | faces.held[second]]
        return states

    def moves(self, stake: Stake, states: Ints) -> Ints:
        """[up, layer, state]: the bits of what is legal."""
        rows = self.states.row[self.states.hand[states]]
        return self.model.terms(stake).moves[:, rows][:, :, self._in_model].transpose(2, 0, 1)

    def profit(self, parts: Floats, prize: Ints) -> Floats:
        """[..., lane], from parts [..., part] of a ladder's profit and rows [...] of `prizes`."""
        plain = self.prizes.plain[prize]
        fixed = plain * parts[..., PLAIN] + (1 - plain) * parts[..., HELD]
        profit: Floats = fixed[..., None] + parts[..., TIMES, None] * self.prizes.times[prize]
        return profit

    def dealer_odds(self, situation: Situation, states: Ints) -> Floats:
        """[up, state, outcome]"""
        facing = self._facing(situation)[self.states.hand[states]]
        odds: Floats = self.model.dealer[self._in_model[:, None], facing]
        return odds

    def peeked(self, situation: Situation, states: Ints) -> Floats:
        """[up, state]: the chance that a dealer blackjack ends the round before the play."""
        return self.dealer_odds(situation, states)[..., DEALER_BLACKJACK] * self.peeks[:, None]

    def unplayed_profit(self, states: Ints) -> Floats:
        """[up, state, lane]: of two cards when it does."""
        profit = self.model.compiled.ladder(Stake()).profit[0, ..., DEALER_BLACKJACK]
        parts = profit[self.states.row[self.states.hand[states]], self.starts[:, None]]
        return self.profit(parts, self.states.prize[states])

    def options(self, situation: Situation, asked: Ints) -> Floats:
        """[up, asked, action, lane]: the profit of each; minus infinity where it is not legal."""
        return self._valued(situation, asked, by_action=True)[0].profit

    def play(self, situation: Situation, like: Play | None = None) -> Play:
        """Plays every two-card hand: as in `like`, or else by the policy, or else at best."""
        states, slots = self.openings(situation.pair)
        valued, choices = self._valued(situation, states, like.choices if like else None)
        return Play(states, slots, valued.action, valued.result, choices)

    def follow(self, situation: Situation, play: Play, starts: Floats) -> tuple[Floats, Floats]:
        """As `follow_hands`, its `reach` first, for hands that begin as `starts` [up, slot]."""
        terms = self.model.terms(situation.stake)
        reach = np.zeros((len(terms.doubled), len(self.states.hand), len(self.ups)))
        reach[0, play.states] = starts.T
        return reach, follow_hands(self.states, self._shoes(situation), terms, reach, play.choices)

    def openings(self, pair: int | None) -> tuple[Ints, Ints]:
        """The `states` and `slots` of a `Play`."""
        if pair not in self._openings:
            firsts, faces = self.faces_of(pair), len(self.faces.value)
            dealt = self.two_cards(firsts[:, None], np.arange(faces))
            slots = np.zeros((faces, faces), np.int64)
            states, slots[firsts] = np.unique(dealt, return_inverse=True)
            self._openings[pair] = states, slots
        return self._openings[pair]

    def _valued(
        self,
        situation: Situation,
        asked: Ints,
        choices: Choices | None = None,
        by_action: bool = False,
    ) -> tuple[Valued, Choices]:
        terms = self.model.terms(situation.stake)
        if choices is None and self.policy:
            choices = self.policy.choices(self, situation.stake)
        follow = choices is not None
        if choices is None:
            resplits = situation.pair is not None and self.model.split_hands(situation.pair) > 2
            kept = len(self.states.hand) if self.records or resplits else 0
            choices = np.zeros((len(self.ups), len(terms.doubled), kept, self.lanes), np.uint8)
        job = self._shoes(situation), terms, asked, choices
        return self._valuer.value(*job, follow=follow, by_action=by_action), choices

    @cached_property
    def _valuer(self) -> Valuer:
        return Valuer(self.states, self.prizes, len(self.ups))

    def _shoes(self, situation: Situation) -> Shoes:
        left = self.left(*situation.seen)
        pool = left @ self._of_value
        return Shoes(
            start=self._in_model,
            size=int(self.model.shoe.sum()) - self.ups.shape[1] - situation.elsewhere,
            cards=self._without_unseen(pool, situation).T.copy(),
            pool=pool.T.copy(),
            copies=self.states.groups @ left.T,
            dealer=self.model.dealer,
            facing=self._facing(situation),
        )

    def _facing(self, situation: Situation) -> Ints:
        pair = situation.pair if situation.elsewhere else None
        return self.model.facing[pair, situation.elsewhere]

    def _without_unseen(self, pool: Floats, situation: Situation) -> Floats:
        if not situation.unseen:
            return pool
        cards: Floats = pool - situation.unseen * (np.arange(VALUES) == situation.pair)
        return cards.clip(min=0)
