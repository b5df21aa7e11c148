"""How a solved round's results are spread: its variance, and the chances of each result.

Exact for a hand that is not split. The hands of a split are taken to be independent once the
dealer's result is known, which leaves out the small effect of each on the others' cards.
"""

from collections.abc import Hashable, Iterator
from math import gcd, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.classed_game import GIVEN_UP
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import TIMES
from cutcard.maths.main_bet.kernels.drawing import GIVE_UP
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.maths.main_bet.splits import Origin, Plan, Split, SplitHand, ways
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.game import MAIN
from cutcard.rules.main_bet.hand import Stake

_HUNDREDTHS = 100  # Multipliers have two decimals.
_FINEST = 600  # Steps to a bet. Odds that are finer still are rounded, to tell a win from a loss.

_Spectrum = NDArray[np.complex128]


class Outcomes(NamedTuple):
    """Of the round as a whole: a split that wins one hand and loses the other is a push."""

    win: float
    push: float
    loss: float
    blackjack: float
    mean_square: float
    split_covariance: float  # The part of the variance that is approximated.


class _Results(NamedTuple):
    """The ways for one hand to end."""

    chance: Floats
    profit: Floats
    dealer: Ints  # Its `up` and the dealer's outcome, as one flat index.


def outcomes_of(round: SolvedRound) -> Outcomes:
    """For one lane, of a solver that `records`."""
    solver, play = round.solver, round.unsplit
    pairs = list(round.splitting_pairs())
    unsplit = round.unsplit_openings(pairs)
    played = _hand_results(solver, Situation(), play, unsplit)
    peeked = solver.peeked(Situation(), play.states)
    early = solver.model.compiled.asks_early[solver.starts, None] & (play.action[..., 0] == GIVE_UP)
    surrendered = solver.model.compiled.ladder(Stake()).profit[0, GIVEN_UP, solver.starts, 0]
    parts = (
        (played.chance, played.profit),
        (peeked * (round.openings - early * unsplit), solver.unplayed_profit(play.states)),
        (np.sum(peeked * early * unsplit, axis=1), surrendered[:, DEALER_BLACKJACK]),
    )
    chance, profit = (np.concatenate(each, axis=None) for each in zip(*parts, strict=True))
    naturals = solver.model.hands.total[solver.states.hand[play.states]] == BLACKJACK
    whole = Outcomes(
        win=chance[profit > 0].sum(),
        push=chance[profit == 0].sum(),
        loss=chance[profit < 0].sum(),
        blackjack=round.openings[:, naturals].sum(),
        mean_square=np.sum(chance * profit**2),
        split_covariance=0.0,
    )
    hands = _SplitHands(solver, pairs)
    splits = (each for pair in pairs for each in _split_outcomes(round, pair, hands))
    return Outcomes(*np.sum([whole, *splits], axis=0).tolist())


def _unpeeked(solver: Solver) -> Floats:
    """[up, outcome]: 0 for a blackjack that a peek finds, and otherwise 1."""
    outcomes = np.arange(solver.model.dealer.shape[-1])
    return np.where(solver.peeks[:, None] & (outcomes == DEALER_BLACKJACK), 0.0, 1.0)


def _hand_results(solver: Solver, situation: Situation, play: Play, starts: Floats) -> _Results:
    """Of the hands that begin as `starts` [up, slot], in rounds that no peek ends."""
    ends = solver.follow(situation, play, starts)[1]
    ends[solver.peeks, ..., DEALER_BLACKJACK] = 0
    found = np.flatnonzero(ends > 0)
    up, layer, held, row, outcome = np.unravel_index(found, ends.shape)
    ladder = solver.model.compiled.ladder(situation.stake)
    profit = solver.profit(ladder.profit[layer, row, solver.starts[up], :, outcome], held)
    return _Results(ends.ravel()[found], profit[:, 0], up * ends.shape[-1] + outcome)


class _GivenDealer(NamedTuple):
    """One split hand, for each up and dealer's outcome."""

    mean: Floats
    mean_square: Floats
    spectrum: _Spectrum  # Of its profit's distribution, so that adding hands is a product.


def _split_outcomes(round: SolvedRound, pair: Pair, hands: "_SplitHands") -> Iterator[Outcomes]:
    solver, split, taken = round.solver, pair.split, pair.taken[:, 0]
    state = round.unsplit.states[[round.unsplit.slots[pair.first, pair.second]]]
    dealer = solver.dealer_odds(Situation(), state)[:, 0] * _unpeeked(solver)
    live = np.maximum(dealer.sum(axis=1), np.finfo(float).tiny)
    for place in set(taken.tolist()) - {UNSPLIT}:
        plan = pair.plans[place]
        chances = split.chances_of_pair_cards(plan)
        for way in ways(plan.most_hands):
            falls = sum(n * chances[cards] for n, cards in way.terms())
            weight = (pair.chance * (taken == place) * falls)[:, None] * dealer
            given = (hands.given_dealer(split, plan, hand) for hand in way.hands)
            mean, mean_square, spectrum = map(np.array, zip(*given, strict=True))
            products = mean.sum(axis=0) ** 2 - (mean**2).sum(axis=0)
            # What those products would come to, were the hands wholly independent.
            apart = (mean * dealer).sum(axis=2) / live
            unrelated = apart.sum(axis=0) ** 2 - (apart**2).sum(axis=0)
            yield Outcomes(
                *hands.lattice.win_push_loss(spectrum.prod(axis=0), weight, len(way.hands)),
                blackjack=0.0,
                mean_square=np.sum(weight * (mean_square.sum(axis=0) + products)),
                split_covariance=np.sum(weight * (products - unrelated[:, None])),
            )


class _Lattice:
    """Evenly spaced profits, as far as they matter to whether a split wins in all."""

    def __init__(self, solver: Solver, stakes: set[Stake]) -> None:
        game, ladders = solver.model.game, map(solver.model.compiled.ladder, stakes)
        profits = np.concatenate(
            [[0], *(each.profit[..., :TIMES, :] for each in ladders)], axis=None
        )
        step = lcm(_HUNDREDTHS, game.step(MAIN))
        steps = np.rint(np.unique(np.append(profits, solver.prizes.times)) * step)
        self._per_unit = min(step // gcd(step, *map(int, steps)), _FINEST)
        self._worst = -(2**game.max_doubles)
        self._sure_win = 1 - self._worst * (game.max_split_hands - 1)
        self._size = game.max_split_hands * (self._sure_win - self._worst) * self._per_unit + 1

    def spectrum(self, results: _Results, shape: tuple[int, int]) -> _Spectrum:
        profit = np.minimum(results.profit, self._sure_win) - self._worst
        places = results.dealer * self._size + np.rint(profit * self._per_unit).astype(np.int64)
        spread = np.bincount(places, results.chance, shape[0] * shape[1] * self._size)
        return np.fft.rfft(spread.reshape(*shape, self._size))

    def win_push_loss(
        self, spectrum: _Spectrum, weight: Floats, hands: int
    ) -> tuple[float, float, float]:
        spread = np.fft.irfft(np.einsum("uo,uok->k", weight, spectrum), self._size)
        even = -self._worst * hands * self._per_unit
        return spread[even + 1 :].sum(), spread[even], spread[:even].sum()


class _SplitHands:
    def __init__(self, solver: Solver, pairs: list[Pair]) -> None:
        stakes = {stake for pair in pairs for plan in pair.plans for stake in plan.stakes.values()}
        self.lattice = _Lattice(solver, stakes)
        self._known: dict[Hashable, _GivenDealer] = {}

    def given_dealer(self, split: Split, plan: Plan, hand: SplitHand) -> _GivenDealer:
        situation = split.situation(plan, hand.origin, int(hand.origin is Origin.RESPLIT))
        if (key := split.key(plan, hand, situation)) not in self._known:
            play = split.play(situation, split.known(plan, hand.origin))
            starts = split.starts(plan, hand, situation)
            results = _hand_results(split.solver, situation, play, starts)
            self._known[key] = self._given(results, _unpeeked(split.solver).shape)
        return self._known[key]

    def _given(self, results: _Results, shape: tuple[int, int]) -> _GivenDealer:
        chance, profit, dealer = results
        chance = chance / np.bincount(dealer, chance)[dealer]
        mean, mean_square = np.array(
            [np.bincount(dealer, chance * profit**power, shape[0] * shape[1]) for power in (1, 2)]
        ).reshape(2, *shape)
        spectrum = self.lattice.spectrum(results._replace(chance=chance), shape)
        return _GivenDealer(mean, mean_square, spectrum)
