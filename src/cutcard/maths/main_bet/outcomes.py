"""How a solved round's results are spread: its variance, and the chances of each result.

Exact for a hand that is not split. The hands of a split are taken to be independent once the
dealer's result is known, which leaves out the small effect of each on the others' cards.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.maths.arrays import Bools, Floats
from cutcard.maths.dealer import DEALER_BLACKJACK, LONGER_BUST, OUTCOMES, THREE_CARD_BUST
from cutcard.maths.main_bet.kernels import (
    CHARLIE,
    DOUBLE,
    HIT,
    STAND,
    STRENGTHS,
    SURRENDER,
    follow_hands,
)
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.maths.main_bet.splits import Origin, Split, SplitHand, ways

_HUNDREDTHS = 100  # Multipliers have two decimals, so every split hand's profit is a whole number.
_WORST_HAND = -2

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
    chance: Floats  # [up, dealer's outcome, result]
    profit: Floats  # [dealer's outcome, result]


def outcomes_of(round: SolvedRound) -> Outcomes:
    """For one lane, of a solver that `records`."""
    solver, play = round.solver, round.unsplit
    natural = solver.is_blackjack(play.states)
    pairs = list(round.splitting_pairs())
    played = round.unsplit_openings(pairs) * ~natural
    parts = [
        _hand_results(solver, Situation(), play, played),
        _surrenders(solver, play, played),
        _blackjacks(solver, play, round.openings * natural),
    ]
    chance, profit = (np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True))
    chance = chance.sum(axis=0)
    peeked = np.sum(round.openings * ~natural * (1 - play.live))
    unsplit = Outcomes(
        win=chance[profit > 0].sum(),
        push=chance[profit == 0].sum(),
        loss=chance[profit < 0].sum() + peeked,
        blackjack=round.openings[:, natural].sum(),
        mean_square=np.sum(chance * profit**2) + peeked,
        split_covariance=0.0,
    )
    hands = _SplitHands(solver)
    splits = (each for pair in pairs for each in _split_outcomes(round, pair, hands))
    return Outcomes(*np.sum([unsplit, *splits], axis=0).tolist())


def later_hits(play: Play) -> Bools:
    """[up, state]: where the one lane of a play takes a card by hitting."""
    hits = play.hits[..., 0].copy()
    hits[:, play.states] = play.action[..., 0] == HIT
    return hits


def _unpeeked(solver: Solver) -> Floats:
    """[up, outcome]: 0 for a blackjack that a peek finds, and otherwise 1."""
    found = solver.model.peeks[solver.upcards, None] & (np.arange(OUTCOMES) == DEALER_BLACKJACK)
    return np.where(found, 0.0, 1.0)


def _hand_results(solver: Solver, situation: Situation, play: Play, starts: Floats) -> _Results:
    """Of the hands that stand, hit or double from `starts` [up, slot]."""
    shoes, action = solver.shoes(situation), play.action[..., 0]
    one_card = np.zeros(play.hits.shape[:2], bool)
    one_card[:, play.states] = True
    profit = _standing_profit(solver)
    chances, profits = [], []
    for stake, taken, hits, order in (
        (1, np.isin(action, (STAND, HIT)), later_hits(play), shoes.order),
        (2, action == DOUBLE, one_card, shoes.order[solver.states.size[shoes.order] <= 3]),
    ):
        reach = np.zeros(hits.shape)
        reach[:, play.states] = starts * taken
        stood = follow_hands(solver.states, shoes._replace(order=order), reach, hits)
        stood = stood.reshape(len(starts), -1, OUTCOMES)
        begun = np.einsum("us,uso->uo", starts * taken, solver.dealer_odds(situation, play.states))
        chances += [stood.transpose(0, 2, 1), (begun - stood.sum(axis=1))[..., None]]
        profits += [stake * profit, np.full((OUTCOMES, 1), -stake)]
        if stake == 2:
            # The up-card decides this profit, so it becomes a result of its own.
            returned = np.zeros((len(starts), OUTCOMES, 1))
            returned[:, DEALER_BLACKJACK, 0] = stood[..., DEALER_BLACKJACK].sum(axis=1)
            stood[shoes.double_returned, :, DEALER_BLACKJACK] = 0
            chances.append(returned * shoes.double_returned[:, None, None])
            profits.append(np.full((OUTCOMES, 1), -1))
    chance = np.concatenate(chances, axis=2) * _unpeeked(solver)[..., None]
    return _Results(chance, np.concatenate(profits, axis=1))


def _standing_profit(solver: Solver) -> Floats:
    """[dealer's outcome, held and strength], for each unit staked."""
    plain, times = solver.prizes.plain[:, None], solver.prizes.times
    win = np.broadcast_to(2 * plain + times - 1, (len(plain), STRENGTHS))
    profit = np.empty((OUTCOMES, *win.shape))
    for outcome in range(THREE_CARD_BUST):
        lead = np.arange(STRENGTHS) - (outcome + 1)
        profit[outcome] = np.where(lead > 0, win, np.sign(lead))
    profit[THREE_CARD_BUST] = profit[LONGER_BUST] = win
    profit[THREE_CARD_BUST, :, :CHARLIE] = solver.prizes.three_card_bust * plain + times - 1
    profit[DEALER_BLACKJACK] = -1
    return profit.reshape(OUTCOMES, -1)


def _surrenders(solver: Solver, play: Play, starts: Floats) -> _Results:
    given_up = starts * (play.action[..., 0] == SURRENDER)
    chance = np.einsum("us,uso->uo", given_up, solver.dealer_odds(Situation(), play.states))
    profit = np.where(np.arange(OUTCOMES) == DEALER_BLACKJACK, -1, -0.5)
    return _Results((chance * _unpeeked(solver))[..., None], profit[:, None])


def _blackjacks(solver: Solver, play: Play, starts: Floats) -> _Results:
    chance = np.einsum("us,uso->uos", starts, solver.dealer_odds(Situation(), play.states))
    paid = np.arange(OUTCOMES) != DEALER_BLACKJACK
    return _Results(chance, np.outer(paid, solver.blackjack_return(play.states) - 1))


class _GivenDealer(NamedTuple):
    """One split hand, for each up-card and dealer's outcome."""

    mean: Floats
    mean_square: Floats
    spectrum: _Spectrum  # Of its profit's distribution, so that adding hands is a product.


def _split_outcomes(round: SolvedRound, pair: Pair, hands: "_SplitHands") -> Iterator[Outcomes]:
    solver, split = round.solver, pair.split
    state = round.unsplit.states[[round.unsplit.slots[pair.first, pair.second]]]
    dealer = solver.dealer_odds(Situation(), state)[:, 0] * _unpeeked(solver)
    for most_hands in set(pair.most_hands[:, 0].tolist()) - {UNSPLIT}:
        for way in ways(most_hands):
            falls = sum(
                n * split.chance_of(cards, pair.first, pair.second) for n, cards in way.terms()
            )
            weight = (pair.chance * (pair.most_hands[:, 0] == most_hands) * falls)[:, None] * dealer
            given = (hands.given_dealer(pair, hand) for hand in way.hands)
            mean, mean_square, spectrum = map(np.array, zip(*given, strict=True))
            products = mean.sum(axis=0) ** 2 - (mean**2).sum(axis=0)
            # What those products would come to, were the hands wholly independent.
            apart = (mean * dealer).sum(axis=2) / dealer.sum(axis=1)
            unrelated = apart.sum(axis=0) ** 2 - (apart**2).sum(axis=0)
            yield Outcomes(
                *hands.lattice.win_push_loss(spectrum.prod(axis=0), weight, len(way.hands)),
                blackjack=0.0,
                mean_square=np.sum(weight * (mean_square.sum(axis=0) + products)),
                split_covariance=np.sum(weight * (products - unrelated[:, None])),
            )


class _Lattice:
    """Evenly spaced profits, as far as they matter to whether a split wins in all."""

    def __init__(self, solver: Solver, most_hands: int) -> None:
        times = np.rint(solver.prizes.times * _HUNDREDTHS).astype(np.int64)
        self._per_unit = _HUNDREDTHS // int(np.gcd.reduce([_HUNDREDTHS, *times.ravel()]))
        self._sure_win = 1 - _WORST_HAND * (most_hands - 1)
        self._size = most_hands * (self._sure_win - _WORST_HAND) * self._per_unit + 1

    def spectrum(self, results: _Results) -> _Spectrum:
        profit = np.minimum(results.profit, self._sure_win) - _WORST_HAND
        places = np.rint(profit * self._per_unit).astype(np.int64)
        cells = np.arange(len(results.chance) * OUTCOMES).reshape(-1, OUTCOMES, 1) * self._size
        spread = np.bincount(
            (cells + places).ravel(), results.chance.ravel(), cells.size * self._size
        )
        return np.fft.rfft(spread.reshape(-1, OUTCOMES, self._size))

    def win_push_loss(
        self, spectrum: _Spectrum, weight: Floats, hands: int
    ) -> tuple[float, float, float]:
        spread = np.fft.irfft(np.einsum("uo,uok->k", weight, spectrum), self._size)
        even = -_WORST_HAND * hands * self._per_unit
        return spread[even + 1 :].sum(), spread[even], spread[:even].sum()


class _SplitHands:
    def __init__(self, solver: Solver) -> None:
        self.lattice = _Lattice(solver, solver.model.game.max_split_hands)
        self._known: dict[tuple[Split, SplitHand, int, int], _GivenDealer] = {}

    def given_dealer(self, pair: Pair, hand: SplitHand) -> _GivenDealer:
        faces = pair.first, pair.second
        if hand.origin is Origin.SECOND:  # It is the first hand of the same pair, reversed.
            hand, faces = hand._replace(origin=Origin.FIRST), (pair.second, pair.first)
        if (key := (pair.split, hand, *faces)) not in self._known:
            self._known[key] = self._solved(*key)
        return self._known[key]

    def _solved(self, split: Split, hand: SplitHand, first: int, second: int) -> _GivenDealer:
        situation = split.situation(hand.origin, first, second, int(hand.origin is Origin.RESPLIT))
        starts = split.starts(hand, first, second, situation)
        chance, profit = _hand_results(split.solver, situation, split.play(situation), starts)
        whole = chance.sum(axis=2, keepdims=True)
        chance = np.divide(chance, whole, out=np.zeros_like(chance), where=whole > 0)
        mean, mean_square = (np.sum(chance * profit**power, axis=2) for power in (1, 2))
        return _GivenDealer(mean, mean_square, self.lattice.spectrum(_Results(chance, profit)))
