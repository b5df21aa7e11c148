"""What the computer's players bet."""

from math import ceil, lcm
from random import Random

from cutcard.rules.game import MAIN, Game
from cutcard.studies.exposure.stakes import least_stake


def usual_stake(game: Game, bet: str, random: Random, cap: int | None = None) -> int:
    """In fives of the smallest chip on a main bet, and in ones on a side bet."""
    chip = game.limits.chips[0]
    return _in_units(game, bet, random, 5 * chip if bet == MAIN else chip, 15, cap)


def odd_stake(game: Game, bet: str, random: Random) -> int:
    """One that takes some working out, such as 37.50 or 12."""
    chip = game.limits.chips[0]
    halves = bet == MAIN and chip % 2 == 0 and random.random() < 0.5
    return _in_units(
        game, bet, random, 5 * chip // 2 if halves else chip, 60 if bet == MAIN else 40
    )


def _in_units(
    game: Game, bet: str, random: Random, unit: int, choices: int, cap: int | None = None
) -> int:
    limits, unit = game.bet_limits(bet), lcm(unit, game.step(bet))
    stakes = range(ceil(limits.min / unit) * unit, min(limits.max, cap or limits.max) + 1, unit)
    return random.choice(stakes[:choices] or [least_stake(game, bet)])
