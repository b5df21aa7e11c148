"""The compiled game's moves and profit, in the form that the kernels read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.classed_game import BUST, FIRST_CLASS
from cutcard.maths.compiled.tables import TIMES, WAITS, CompiledGame
from cutcard.maths.main_bet.solver import Solver
from cutcard.rules.cards import BLACKJACK
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.settling import verdicts
from cutcard.simulation.kernels.layout import AWAITS_DEALER, STAKE_BITS
from cutcard.simulation.kernels.records import U8, U32

# A side bet may ask, so each is a class of hand, after the compiled game's own.
BUST_TOTALS = range(BLACKJACK + 1, BLACKJACK + 10)


def bust_mark(total: int) -> int:
    return AWAITS_DEALER << 1 + BUST_TOTALS.index(total)


class Pages(NamedTuple):
    """As in `Strategy`."""

    moves: U8
    doubled: U32
    endings: U32
    paid: Ints
    line: Ints
    times: Floats


class _Ladder(NamedTuple):
    """Hands that are paid alike share a pay."""

    moves: U8  # [layer, start, class]
    marks: U32  # Likewise.
    pay: U32  # Likewise.
    doubled: Ints  # [layer, whether free]
    profit: Floats  # [pay, outcome, part]
    stakes: Ints  # [pay]: free over cash.
    line: Ints  # [pay, whether it holds a multiplier card, outcome]; no outcomes unless itemised.


class Payouts:
    def __init__(self, tables: CompiledGame, chips: int, itemised: bool) -> None:
        self._tables, self._chips, self._itemised = tables, chips, itemised
        self._ladders: dict[Stake, _Ladder] = {}

    def pages(self, solver: Solver, stakes: Sequence[Stake]) -> Pages:
        """For each stake in turn, a page for each of its layers and each up."""
        ups, held = len(solver.ups), np.arange(len(solver.prizes.plain))
        endings, paid, rows = {}, [], 0
        line, times = (
            [np.zeros((0, len(self._tables.dealer.examples)), of)] for of in (int, float)
        )
        for stake in dict.fromkeys(stakes):
            ladder = self._ladder(stake)
            endings[stake] = (ladder.marks | rows + len(held) * ladder.pay)[:, solver.starts]
            profit = solver.profit(ladder.profit[:, None], held[:, None])[..., 0]
            chips = np.rint(profit * self._chips).astype(np.int64)
            paid.append(np.concatenate(chips << 2 * STAKE_BITS | ladder.stakes[:, None, None]))
            rows += len(paid[-1])
            if self._itemised:
                line += list(ladder.line[:, np.sign(held)])
                times += list((ladder.profit[:, None, :, TIMES] > 0) * solver.prizes.times[:, :1])
        ladders = list(map(self._ladder, stakes))
        firsts = np.cumsum([0, *(len(each.doubled) for each in ladders[:-1])])
        layers = np.concatenate([n + each.doubled for n, each in zip(firsts, ladders, strict=True)])
        moves = np.concatenate([each.moves for each in ladders])[:, solver.starts]
        return Pages(
            moves=np.concatenate(moves),
            doubled=np.concatenate(ups * layers[:, None] + np.arange(ups)[:, None]).astype("u4"),
            endings=np.concatenate(np.concatenate([endings[stake] for stake in stakes])),
            paid=np.concatenate(paid),
            line=np.ascontiguousarray(np.concatenate(line)),
            times=np.ascontiguousarray(np.concatenate(times)),
        )

    def _ladder(self, stake: Stake) -> _Ladder:
        if stake not in self._ladders:
            self._ladders[stake] = _ladder_of(self._tables, stake, self._itemised)
        return self._ladders[stake]


def _ladder_of(tables: CompiledGame, stake: Stake, itemised: bool) -> _Ladder:
    ladder = tables.ladder(stake)
    classes = [*range(ladder.moves.shape[1]), *[BUST] * len(BUST_TOTALS)]
    moves = ladder.moves[:, classes].swapaxes(1, 2)
    marks = AWAITS_DEALER * (moves & WAITS > 0)
    marks[..., -len(BUST_TOTALS) :] = list(map(bust_mark, BUST_TOTALS))

    stakes = [each.free << STAKE_BITS | each.cash for each in ladder.stakes]
    lines = np.zeros((*ladder.moves.shape, 2, 0), np.int64)
    if itemised:
        lines = np.array([_lines(tables, each) for each in ladder.stakes])
    pays: dict[tuple[int, bytes, bytes], int] = {}
    pay = np.zeros(ladder.moves.shape, np.uint32)
    for at in np.ndindex(pay.shape):
        key = stakes[at[0]], ladder.profit[at].tobytes(), lines[at].tobytes()
        pay[at] = pays.setdefault(key, len(pays))
    firsts = np.unravel_index(np.unique(pay, return_index=True)[1], pay.shape)
    return _Ladder(
        moves=moves.astype(np.uint8, order="C"),
        marks=marks.astype(np.uint32, order="C"),
        pay=pay[:, classes].swapaxes(1, 2).astype(np.uint32, order="C"),
        doubled=ladder.doubled,
        profit=ladder.profit[firsts].swapaxes(1, 2),
        stakes=np.take(stakes, firsts[0]),
        line=lines[firsts],
    )


def _lines(tables: CompiledGame, stake: Stake) -> Ints:
    """[class, start, whether it holds a multiplier card, outcome], as in `Strategy.line`."""
    dealers, alike, rules = tables.dealer.examples, tables.upcards_alike, tables.game
    shape = FIRST_CLASS + len(tables.examples), len(alike), 2, len(dealers)
    lines = np.full(shape, len(rules.main_lines))
    for kind, upcard in dict(zip(alike, tables.upcards, strict=True)).items():
        starts = [each == kind for each in alike]
        for row, (cards, game) in enumerate(tables.examples, start=FIRST_CLASS):
            for held in range(1 + bool(rules.multipliers)):
                found = verdicts(game, Holding(cards, stake, upcard, bool(held)), dealers, False)
                places = {id(line): place for place, line in enumerate(game.main_lines)}
                lines[row, starts, held] = [
                    places.get(id(each.line), len(places)) for each in found
                ]
    return lines
