"""How often each of the main bet's lines settles a hand, and each multiplier is paid."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.compiled.classed_game import FIRST_CLASS
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import TIMES
from cutcard.maths.main_bet.distribution import DECIMALS
from cutcard.maths.main_bet.kernels.drawing import GIVE_UP
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Situation
from cutcard.maths.main_bet.splits import Split, coefficients
from cutcard.maths.model import GameModel
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.settling import verdict
from cutcard.rules.odds import Odds

Line = tuple[str, Odds]  # Its name and its odds.


class HandCounter:
    """Its figures are the expected number of hands a round. Exact, for split hands too."""

    def __init__(self, model: GameModel) -> None:
        self._game, self._tables = model.game, model.compiled
        self._lines: dict[tuple[Stake, int, int, int, int], Line | None] = {}

    def count(
        self, round: SolvedRound, pairs: list[Pair]
    ) -> tuple[dict[Line, float], dict[float, float]]:
        """By the line that settles them, and by the multiplier that they are paid.

        For one lane, of a solver that `records`.
        """
        solver, tables = round.solver, self._tables
        lines = {(line.name, line.odds): 0.0 for line in self._game.main_lines}
        multipliers: dict[float, float] = defaultdict(float)
        # Each up stands in for the first that no line tells from it.
        alike = [tables.upcards_alike.index(tables.upcards_alike[start]) for start in solver.starts]
        for first, by_up in _endings(round, pairs).items():
            ladder, by_start = tables.ladder(first), np.zeros((max(alike) + 1, *by_up.shape[1:]))
            np.add.at(by_start, alike, by_up)
            pays = ladder.profit[:, :, : len(by_start), TIMES] > 0
            paid = np.einsum("slhro,lrso->h", by_start, pays)
            for times, rate in zip(solver.prizes.times[1:, 0].tolist(), paid[1:], strict=True):
                multipliers[float(np.round(times, DECIMALS))] += float(rate)
            ends = np.stack([by_start[:, :, 0], by_start[:, :, 1:].sum(axis=2)], axis=2)
            ends = ends[:, :, :, FIRST_CLASS:]
            for start, layer, held, row, outcome in np.argwhere(ends).tolist():
                if line := self._line(ladder.stakes[layer], start, held, row, outcome):
                    lines[line] += float(ends[start, layer, held, row, outcome])
        return lines, multipliers

    def _line(self, stake: Stake, start: int, held: int, row: int, outcome: int) -> Line | None:
        if (key := (stake, start, held, row, outcome)) not in self._lines:
            cards, game = self._tables.examples[row]
            hand = Holding(cards, stake, self._tables.upcards[start], held > 0)
            line = verdict(game, hand, self._tables.dealer.examples[outcome]).line
            self._lines[key] = (line.name, line.odds) if line else None
        return self._lines[key]


def _endings(round: SolvedRound, pairs: list[Pair]) -> dict[Stake, Floats]:
    """By a hand's first stake: [up, layer, held, row, outcome]."""
    solver, play, unsplit = round.solver, round.unsplit, round.unsplit_openings(pairs)
    ends = {Stake(): solver.follow(Situation(), play, unsplit)[1]}
    starts: dict[tuple[Split, Situation, Situation], Floats] = defaultdict(lambda: np.zeros(1))
    for pair in pairs:
        for situation, known, chances in _split_hands(pair):
            starts[pair.split, situation, known] = starts[pair.split, situation, known] + chances
    for (split, situation, known), chances in starts.items():
        its = solver.follow(situation, split.play(situation, known), chances)[1]
        ends[situation.stake] = its + ends.get(situation.stake, 0)
    for each in ends.values():
        each[solver.peeks, ..., DEALER_BLACKJACK] = 0

    # A blackjack that the peek finds meets the first two cards, unless they have surrendered.
    early = solver.model.compiled.asks_early[solver.starts, None] & (play.action[..., 0] == GIVE_UP)
    peeked = solver.peeked(Situation(), play.states) * (round.openings - early * unsplit)
    states, ups = solver.states, np.arange(len(solver.ups))[:, None]
    at = ups, states.held[play.states], states.row[states.hand[play.states]]
    np.add.at(ends[Stake()][:, 0, :, :, DEALER_BLACKJACK], at, peeked)
    return ends


def _split_hands(pair: Pair) -> Iterator[tuple[Situation, Situation, Floats]]:
    """The terms of the sum that values a split: a hand's shoe, what it knows, and its starts."""
    split, taken = pair.split, pair.taken[:, 0]
    for place in set(taken.tolist()) - {UNSPLIT}:
        plan = pair.plans[place]
        chances = pair.chance * (taken == place) * split.chances_of_pair_cards(plan)
        for (hand, pair_cards), times in coefficients(plan.most_hands).items():
            situation = split.situation(plan, hand.origin, pair_cards)
            starts = times * chances[pair_cards, :, None] * split.starts(plan, hand, situation)
            yield situation, split.known(plan, hand.origin), starts
