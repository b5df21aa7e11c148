"""The checks that need only a count of the deals, as in `Output`. Each is independent."""

from collections.abc import Mapping
from dataclasses import replace
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from cutcard.maths.arrays import Ints
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import compiled
from cutcard.maths.hands import ACE, TEN, VALUES
from cutcard.maths.main_bet.chart import columns_of
from cutcard.maths.side_bets.analysis import SideBetOdds
from cutcard.maths.side_bets.insurance import InsuranceOdds
from cutcard.rules.game import Game
from cutcard.simulation.findings import BetFindings
from cutcard.simulation.kernels.layout import LINES
from cutcard.simulation.lookup_tables.side_bets import best_first
from cutcard.simulation.ratios import Figure
from cutcard.studies.cross_check.checks import (
    Check,
    Named,
    Part,
    check_chance,
    side_bet_checks,
    within,
)

CHANCE = "Chance"  # Of what the dealer shows, given that a bet is open.


def blackjacks(deals: Ints, chance: float) -> Named:
    hits = deals[:, :, [ACE, TEN], [TEN, ACE]].sum()
    yield Part.FIGURE, "Blackjack", _share(chance, hits, deals.sum())


def dealer_outcomes(deals: Ints, game: Game, table: Mapping[str, Mapping[str, float]]) -> Named:
    """`table` is by what the dealer shows, and then by outcome, with blackjack moved to the end."""
    for shows, counts in _by_showing(deals.sum(axis=(2, 3)), game).items():
        for (outcome, chance), hits in zip(table[shows].items(), np.roll(counts, -1), strict=True):
            if chance or hits:
                yield Part.DEALER, within(shows, outcome), _share(chance, hits, counts.sum())


def by_upcard(late_bet: Ints, game: Game, odds: SideBetOdds, found: BetFindings) -> Named:
    """`late_bet` is its row of `Output.late_bets`, and `found` its figures over all up-cards."""
    prizes, nets = best_first(game.side_bets[odds.id]), np.full(LINES, -1.0)
    nets[: len(prizes)] = [float(prize.odds.profit) for prize in prizes]
    places = {prize.line.name: place for place, prize in enumerate(prizes)}
    for shows, counts in _by_showing(late_bet, game).items():
        rounds, given = int(counts.sum()), odds.by_upcard.get(shows)
        chance = _share(odds.upcard_chances.get(shows, 0), rounds, late_bet.sum())
        yield Part.UPCARD, within(shows, CHANCE), chance
        if not given:
            continue
        ev = _mean(nets, counts)
        variance = _mean((nets - (ev.value or 0)) ** 2, counts)
        its = replace(found, ev=ev, won=_mean(nets > 0, counts), variance=variance)
        for name, check in side_bet_checks(given, its, rounds):
            yield Part.UPCARD, within(shows, name), check
        for line in given.lines:
            if (hits := counts[places[line.name]]) or line.probability:
                check = _share(line.probability, hits, rounds)
                yield Part.UPCARD_LINE, within(shows, line.name), check


def insurance_by_tens(deals: Ints, odds: InsuranceOdds) -> Named:
    is_ten = (np.arange(VALUES) == TEN).astype(int)
    for tens, returns in odds.by_tens.items():
        its = deals[ACE].sum(axis=0)[np.add.outer(is_ten, is_ten) == tens].sum(axis=0)
        if its.any():
            yield Part.TENS, str(tens), _share(returns.hit_rate, its[DEALER_BLACKJACK], its.sum())


def _by_showing(counts: Ints, game: Game) -> dict[str, Ints]:
    """Those that came up, from counts by the values of the dealer's first two cards."""
    tables = compiled(game)
    columns, column_of = columns_of(tables)
    sums = np.zeros((len(columns), counts.shape[-1]), int)
    for cards in np.ndindex(VALUES, VALUES):
        start = tuple(sorted(cards[: 1 + game.dealer_cards_face_up]))
        sums[column_of[tables.dealer.starts.index(start)]] += counts[cards]
    return {shows: its for shows, its in zip(columns, sums, strict=True) if its.any()}


def _mean(values: ArrayLike, counts: ArrayLike) -> Figure:
    mean = np.average(np.asarray(values, float), weights=np.asarray(counts))
    variance = np.average(np.subtract(values, mean) ** 2, weights=np.asarray(counts))
    return Figure(float(mean), sqrt(variance / np.sum(counts)))


def _share(chance: float, hits: int, rounds: int) -> Check:
    return check_chance(chance, 0, _mean([1, 0], [hits, rounds - hits]), int(rounds))
