"""The ways for a solved round to end. Each is for one lane, of a solver that `records`.

Exact for a hand that is not split. The hands of a split are taken to be independent once the
dealer's result is known, which leaves out the small effect of each on the others' cards.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.classed_game import GIVEN_UP
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.main_bet.kernels.drawing import GIVE_UP
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.maths.main_bet.splits import Origin, Plan, Split, SplitHand, ways
from cutcard.rules.main_bet.hand import Stake

_Hand = TypeVar("_Hand")


class Results(NamedTuple):
    """The ways for one hand to end."""

    chance: Floats
    profit: Floats
    dealer: Ints  # Its `up` and the dealer's outcome, as one flat index.


def unsplit_rounds(round: SolvedRound, pairs: list[Pair]) -> tuple[Floats, Floats]:
    """The chance and the profit of each way to end without a split."""
    solver, play, unsplit = round.solver, round.unsplit, round.unsplit_openings(pairs)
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
    return chance, profit


def split_rounds(
    round: SolvedRound, pairs: list[Pair], summarise: Callable[[Results, tuple[int, int]], _Hand]
) -> Iterator[tuple[Floats, Floats, list[_Hand]]]:
    """For each way that a split can fall: its chance [up], the dealer's odds [up, outcome], and
    its hands. `summarise` gets a hand's results given the dealer's, and the shape of those odds.
    """
    solver, unpeeked, known = round.solver, _unpeeked(round.solver), dict[Hashable, _Hand]()

    def summary(split: Split, plan: Plan, hand: SplitHand) -> _Hand:
        situation = split.situation(plan, hand.origin, int(hand.origin is Origin.RESPLIT))
        if (key := split.key(plan, hand, situation)) not in known:
            play = split.play(situation, split.known(plan, hand.origin))
            found = _hand_results(solver, situation, play, split.starts(plan, hand, situation))
            given = found.chance / np.bincount(found.dealer, found.chance)[found.dealer]
            known[key] = summarise(found._replace(chance=given), unpeeked.shape)
        return known[key]

    for pair in pairs:
        split, taken = pair.split, pair.taken[:, 0]
        state = round.unsplit.states[[round.unsplit.slots[pair.first, pair.second]]]
        dealer = solver.dealer_odds(Situation(), state)[:, 0] * unpeeked
        for place in set(taken.tolist()) - {UNSPLIT}:
            plan = pair.plans[place]
            chances = split.chances_of_pair_cards(plan)
            for way in ways(plan.most_hands):
                falls = sum(n * chances[cards] for n, cards in way.terms())
                hands = [summary(split, plan, hand) for hand in way.hands]
                yield pair.chance * (taken == place) * falls, dealer, hands


def _unpeeked(solver: Solver) -> Floats:
    """[up, outcome]: 0 for a blackjack that a peek finds, and otherwise 1."""
    outcomes = np.arange(solver.model.dealer.shape[-1])
    return np.where(solver.peeks[:, None] & (outcomes == DEALER_BLACKJACK), 0.0, 1.0)


def _hand_results(solver: Solver, situation: Situation, play: Play, starts: Floats) -> Results:
    """Of the hands that begin as `starts` [up, slot], in rounds that no peek ends."""
    ends = solver.follow(situation, play, starts)[1]
    ends[solver.peeks, ..., DEALER_BLACKJACK] = 0
    found = np.flatnonzero(ends > 0)
    up, layer, held, row, outcome = np.unravel_index(found, ends.shape)
    ladder = solver.model.compiled.ladder(situation.stake)
    profit = solver.profit(ladder.profit[layer, row, solver.starts[up], :, outcome], held)
    return Results(ends.ravel()[found], profit[:, 0], up * ends.shape[-1] + outcome)
