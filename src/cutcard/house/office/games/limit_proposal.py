"""Limits under which no round can cost the house more than it accepts."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from math import lcm

from cutcard.house.games.limit_sheets import LimitSheet, Stakes, bound_by, sheet_of
from cutcard.house.mistakes import Mistakes
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN
from cutcard.rules.limits import MAX_LIMIT_MINOR
from cutcard.rules.money import Currency
from cutcard.studies.exposure.largest_win import Ceilings
from cutcard.studies.exposure.stakes import spots

_LARGEST_MAIN = MAX_LIMIT_MINOR // 2  # The table's total must hold a side bet too.


@dataclass(frozen=True)
class _Grain:
    """The small end of a sheet: its least stakes, and what every limit is a multiple of."""

    unit: int
    least: dict[str, int]
    chips: tuple[int, ...]


def propose(rules: RuleFile, ceilings: Ceilings, currency: Currency, max_loss: int) -> LimitSheet:
    """It keeps the least stakes and the chips of `rules`, unless the loss is too small for them."""

    def loss(main: int) -> int:
        game = bound_by(rules, _sheet(rules, ceilings, grain, main)).game
        return ceilings.round_bound(game, players=game.seats)

    for grain in _grains(rules):
        mains = range(max(grain.least.values()), _LARGEST_MAIN + 1, grain.unit)
        if fitting := bisect_right(mains, max_loss, key=loss):
            return _sheet(rules, ceilings, grain, mains[fitting - 1])
    least = currency.write(loss(grain.unit))
    sentence = f"at the smallest stakes that this game can pay, a full table can still win {least}"
    raise Mistakes("loss-too-small", {"max_loss": sentence})


def _grains(rules: RuleFile) -> Iterator[_Grain]:
    now = sheet_of(rules.game)
    step = lcm(*map(rules.game.step, now.bets))
    unit = lcm(step, now.chips[0])
    chips = tuple(sorted({unit, *(chip for chip in now.chips if chip % step == 0)}))
    least = {bet: each.min + -each.min % unit for bet, each in now.bets.items()}
    yield _Grain(unit, least, chips[: len(now.chips)])
    tens = (lcm(step, 10**power) for power in reversed(range(len(str(unit)))))
    for finer in dict.fromkeys([unit, *tens]):
        chips = tuple(finer * times for times in (1, 5, 25, 100))
        yield _Grain(finer, dict.fromkeys(now.bets, finer), chips)


def _sheet(rules: RuleFile, ceilings: Ceilings, grain: _Grain, main: int) -> LimitSheet:
    """No side bet stakes more than the main bet or, down to its least, can win more."""
    main = max(_rounded_down(main, grain.unit), *grain.least.values())
    most = {MAIN: main}
    for bet, profit in ceilings.side_profits.items():
        even = int(main * ceilings.main_profit / max(profit, ceilings.main_profit))
        most[bet] = max(_rounded_down(even, grain.unit), grain.least[bet])
    total = sum(stake * spots(rules.game, bet, rules.game.seats) for bet, stake in most.items())
    return LimitSheet(
        {bet: Stakes(grain.least[bet], stake) for bet, stake in most.items()},
        min(total, MAX_LIMIT_MINOR),
        tuple(chip for chip in grain.chips if chip <= main),
        cut_card=rules.game.cut_card > 0,
    )


def _rounded_down(amount: int, unit: int) -> int:
    """To two figures, as a table's sign would have it."""
    amount = int(str(amount)[:2].ljust(len(str(amount)), "0"))
    return amount - amount % unit
