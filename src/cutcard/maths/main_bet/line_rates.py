"""How often each of the main bet's lines settles a hand, at best play."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.compiled.classed_game import FIRST_CLASS
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.main_bet.kernels.drawing import GIVE_UP
from cutcard.maths.main_bet.solved_round import UNSPLIT, Pair, SolvedRound
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.main_bet.splits import Split, coefficients
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.settling import verdict
from cutcard.rules.multipliers import Reveal
from cutcard.rules.odds import Odds


def line_rates(model: GameModel, reveal: Reveal) -> dict[tuple[str, Odds], float]:
    """By name and odds: the expected number of hands a round. Exact, for split hands too."""
    solver, tables = Solver.knowing(model, Reveals.of(reveal)), model.compiled
    solver.records = True
    rates = {(line.name, line.odds): 0.0 for line in model.game.main_lines}
    # Each up stands in for the first that no line tells from it.
    alike = [tables.upcards_alike.index(tables.upcards_alike[start]) for start in solver.starts]
    for first, by_up in _endings(SolvedRound(solver)).items():
        ends, stakes = np.zeros((max(alike) + 1, *by_up.shape[1:])), tables.ladder(first).stakes
        np.add.at(ends, alike, by_up)
        ends = ends[:, :, :, FIRST_CLASS:]
        for start, layer, held, row, outcome in np.argwhere(ends).tolist():
            cards, game = tables.examples[row]
            hand = Holding(cards, stakes[layer], tables.upcards[start], held > 0)
            if line := verdict(game, hand, tables.dealer.examples[outcome]).line:
                rates[line.name, line.odds] += float(ends[start, layer, held, row, outcome])
    return rates


def _endings(round: SolvedRound) -> dict[Stake, Floats]:
    """By a hand's first stake: [up, layer, held, row, outcome]."""
    solver, play, pairs = round.solver, round.unsplit, list(round.splitting_pairs())
    unsplit = round.unsplit_openings(pairs)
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
