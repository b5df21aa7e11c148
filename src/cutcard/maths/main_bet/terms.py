"""The compiled tables of one stake, in the form that the kernels read.

The kernels count what a hand gains over a bust, so a bust is worth 0 and needs no state. They also
treat the hole card as drawn last, which changes no probability. A peek then needs no conditioning:
rounds that it ends count for nothing here, and the caller books them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.compiled.classed_game import BUST, FIRST_CLASS, GIVEN_UP
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import (
    FREE_DOUBLE,
    HELD,
    MAY_DOUBLE,
    MAY_GIVE_UP,
    PLAIN,
    TIMES,
    CompiledGame,
)
from cutcard.rules.main_bet.hand import Stake

PROFIT, STAKE = 0, 1  # The figures.
STANDING, GIVING_UP = 0, 1  # The endings.
# A gain is FIXED, plus WITHOUT × the chance of no multiplier card, plus BY_TIMES × the multiplier.
FIXED, WITHOUT, BY_TIMES = range(3)


class Terms(NamedTuple):
    doubled: Ints  # [layer, whether free], as in `Ladder`.
    moves: Ints  # [layer, row, start]
    any_moves: Ints  # [layer, row]: against any start.
    gain: Floats  # [layer, row, ending, start, part, outcome]; FIXED alone without multipliers.
    bust: Floats  # [layer, figure, start, outcome]
    figures: int  # 2 if the stake can grow after the first decision, and so must be followed.
    chooses_later: bool  # Whether a hand of three cards or more can do more than hit or stand.

    def is_like(self, other: "Terms") -> bool:
        return all(
            np.array_equal(np.asarray(a), np.asarray(b)) for a, b in zip(self, other, strict=True)
        )


def terms_of(tables: CompiledGame, stake: Stake, starts: Sequence[int]) -> Terms:
    ladder, wanted = tables.ladder(stake), list(starts)
    moves, profit = ladder.moves[:, :, wanted], ladder.profit[:, :, wanted]
    live = np.ones((len(wanted), profit.shape[-1]))
    live[tables.peeks[wanted], DEALER_BLACKJACK] = 0
    giving_up = np.broadcast_to(profit[:, [GIVEN_UP]], profit.shape)
    gain = (np.stack([profit, giving_up], axis=2) - profit[:, BUST, None, None]) * live[:, None]
    # An early surrender also saves what the peek would have taken.
    saved = (1 - live) * tables.asks_early[wanted, None]
    gain[:, :, GIVING_UP] += (giving_up - profit) * saved[:, None]
    plain, held, times = (gain[..., part, :] for part in (PLAIN, HELD, TIMES))
    gain = np.stack([held, plain - held, times] if tables.game.multipliers else [plain], axis=-2)
    cash = np.array([each.cash for each in ladder.stakes])[:, None, None]
    bust = np.stack([profit[:, BUST, :, PLAIN] * live, cash * live], axis=1)
    longer = [row for row, each in enumerate(tables.examples, FIRST_CLASS) if len(each.cards) > 2]
    later = moves[:, longer]
    return Terms(
        doubled=ladder.doubled,
        moves=np.ascontiguousarray(moves),
        any_moves=np.ascontiguousarray(np.bitwise_or.reduce(moves, axis=2)),
        gain=np.ascontiguousarray(gain),
        bust=np.ascontiguousarray(bust),
        figures=2 if np.any(later & (MAY_DOUBLE | FREE_DOUBLE) == MAY_DOUBLE) else 1,
        chooses_later=bool(np.any(later & (MAY_DOUBLE | MAY_GIVE_UP))),
    )
