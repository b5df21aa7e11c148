"""Worked examples of how a reveal changes the play: where best play leaves the chart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.hands import ACE, VALUE_NAMES
from cutcard.maths.main_bet.chart import Chart
from cutcard.maths.main_bet.kernels.drawing import ACTIONS
from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.main_bet.solver import Situation, Solver
from cutcard.maths.model import GameModel
from cutcard.maths.reveals.shapes import Reveals, in_order
from cutcard.maths.work import Work
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.hand import Stake
from cutcard.rules.multipliers import MultiplierCard, Reveal

EXAMPLES_A_KIND = 3

_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER, Move.SPLIT)  # The solver's order.
_SPLIT = ACTIONS
_TIE = 1e-9
_SEED = 0  # So that one rule file always gives the same examples.


class Departure(NamedTuple):
    """A first decision. After it, both moves are followed by best play."""

    hand: str  # A row of the chart.
    holds: Reveal  # The multiplier cards among its two.
    by_chart: Move
    best: Move
    against: tuple[int, ...]  # Places among the chart's columns.
    chance: float  # A round, of facing the decision.
    gain: float  # Each time, in opening bets.


@dataclass(frozen=True)
class RevealExample:
    kind: str  # Its name, or else its id.
    reveal: Reveal
    best_ev: float
    chart_ev: float
    departures: list[Departure]  # Those that gain most a round come first.


def reveal_examples(model: GameModel, chart: Chart, work: Work) -> list[RevealExample]:
    """`chart` is for a player who ignores the multiplier cards."""

    def solve(job: tuple[str, Reveal]) -> RevealExample:
        kind, reveal = job
        solver = Solver.knowing(model, Reveals.of(reveal))
        round = SolvedRound(solver)
        departures = sorted(_departures(round, chart, reveal), key=lambda d: -d.chance * d.gain)
        best = float(round.result()[PROFIT, 0])
        solver.policy = chart
        by_chart = float(SolvedRound(solver).result()[PROFIT, 0])
        return RevealExample(kind, reveal, best, by_chart, departures)

    return list(work.run("Solving examples of reveals", solve, list(_reveals(model.game))))


def _reveals(game: Game) -> Iterator[tuple[str, Reveal]]:
    """Drawn as the game draws them, but each kind's last example has its largest multiplier."""
    if not (multipliers := game.multipliers):
        return
    random, mix = np.random.default_rng(_SEED), [each for each in multipliers.mix if each.weight]
    for id, kind in multipliers.rounds.items():
        if not (kind.weight and kind.cards):
            continue
        values, shape = multipliers.values(kind), (EXAMPLES_A_KIND, kind.cards)
        weights = np.array([1] if kind.times else [each.weight for each in mix])
        picks = random.choice(len(values), shape, p=weights / weights.sum())
        picks[-1, 0] = values.index(max(values))
        # From one shuffle, so that the examples differ for as long as the deck allows.
        cards = np.resize(random.permutation(len(game.deck)), shape)
        for row in np.stack([cards, picks], axis=-1).tolist():
            yield (
                kind.name or id,
                in_order(tuple(MultiplierCard(game.deck[c], values[p]) for c, p in row)),
            )


def _departures(round: SolvedRound, chart: Chart, reveal: Reveal) -> Iterator[Departure]:
    solver, deals = round.solver, round.solver.chance_of_deals()
    unpeeked = 1 - solver.peeked(Situation(), round.unsplit.states)
    found = defaultdict[tuple[str, Reveal, Move, Move], list[tuple[int, float, float]]](list)
    for first, second, profits, charted in _decisions(round, chart):
        slot, dealt = round.unsplit.slots[first, second], deals[:, first, second]
        gains = profits.max(axis=1) - profits[np.arange(len(charted)), charted]
        holds = tuple(shown for face, shown in enumerate(reveal) if face in (first, second))
        for up in np.flatnonzero((gains > _TIE) & (dealt > 0)):
            moves, start = (_MOVES[charted[up]], _MOVES[profits[up].argmax()]), solver.starts[up]
            # Only an early surrender is decided in a round that the peek may yet end.
            is_early = Move.SURRENDER in moves and solver.model.compiled.asks_early[start]
            faced = dealt[up] * (1 if is_early else unpeeked[up, slot])
            case = int(chart.column_of[start]), float(faced), float(dealt[up] * gains[up])
            found[_row(solver, first, second), holds, *moves].append(case)
    for key, cases in found.items():
        columns, chances, gained = zip(*cases, strict=True)
        yield Departure(*key, tuple(sorted({*columns})), sum(chances), sum(gained) / sum(chances))


def _decisions(round: SolvedRound, chart: Chart) -> Iterator[tuple[int, int, Floats, Ints]]:
    """For each two faces: the profit [up, move], and the chart's move [up]."""
    solver, play = round.solver, round.unsplit
    options = solver.options(Situation(), play.states)[..., 0]
    charted = chart.choices(solver, Stake())[:, 0, play.states, 0].astype(np.int64)
    pairs = {(pair.first, pair.second): pair for pair in round.pairs()}
    for first, second in product(solver.faces_of(None).tolist(), repeat=2):
        slot = play.slots[first, second]
        split, move = np.full(len(options), -np.inf), charted[:, slot]
        if pair := pairs.get((first, second)):
            allowed = np.any([plan.allowed for plan in pair.plans], axis=0)
            split[allowed] = (options[:, slot].max(axis=1) + pair.gain[:, PROFIT, 0])[allowed]
            move = np.where(allowed & chart.splits(solver, first, second), _SPLIT, move)
        yield first, second, np.column_stack([options[:, slot], split]), move


def _row(solver: Solver, first: int, second: int) -> str:
    low, high = sorted(solver.faces.value[[first, second]].tolist())
    if low in (high, ACE):
        return f"{VALUE_NAMES[low]},{VALUE_NAMES[high]}"
    return f"hard {low + high + 2}"
