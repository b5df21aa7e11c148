"""The figures of a run, bet by bet. Money is in betting units."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cutcard.maths.hands import VALUE_NAMES, value_of
from cutcard.maths.side_bets.analysis import SideBetOdds, analyse_side_bet
from cutcard.rules.cards import Card
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import INSURANCE, MAIN
from cutcard.rules.odds import PUSH, Odds
from cutcard.simulation.bankroll import Bankrolls
from cutcard.simulation.chunks import TOTAL, Ratio
from cutcard.simulation.kernels.layout import LEVEL_ZERO, LEVELS, SEAT_PUSH
from cutcard.simulation.lookup_tables.side_bets import best_first
from cutcard.simulation.ratios import Figure
from cutcard.simulation.run import Run
from cutcard.simulation.totals import Measured

# SCORE bets 10,000 by Kelly, which is a 13.5% risk of ruin, for 100 rounds.
_SCORE_SCALE = 10_000 * 100


class Exact(NamedTuple):
    """The analyser's return, which is for a flat bet on a fresh shoe."""

    ev: Figure  # Its error is 0, unless it is a mean over the reveals that were played.
    same_conditions: bool


class Line(NamedTuple):
    name: str
    odds: Odds
    hits: int
    frequency: Figure
    exact: float | None


class Row(NamedTuple):
    """The rounds with one count, or one up-card."""

    name: str
    share: float  # Of all rounds.
    made: float  # Of these rounds.
    ev: Figure
    exact: float | None
    share_error: float
    made_error: float


@dataclass(frozen=True)
class BetFindings:
    id: str
    name: str
    ev: Figure  # To the units first staked.
    exact: Exact | None
    net: Figure  # A round.
    units: Figure  # First staked, a round.
    made: Figure  # Share of rounds. The next three are of those rounds, and for all spots together.
    variance: Figure
    won: Figure
    lost: Figure
    largest_win: float
    lines: tuple[Line, ...]
    by_count: tuple[Row, ...]
    by_upcard: tuple[Row, ...]

    @property
    def pushed(self) -> float | None:
        won, lost = self.won.value, self.lost.value
        return None if won is None or lost is None else max(1 - won - lost, 0)


@dataclass(frozen=True)
class Findings:
    run: Run
    main: BetFindings
    stake: Figure  # The main bet's, to its opening bet.
    rtp: Figure
    insurance: BetFindings | None
    side_bets: tuple[BetFindings, ...]
    total: BetFindings
    bankrolls: Bankrolls | None
    finished: bool

    @property
    def bets(self) -> tuple[BetFindings, ...]:
        return self.main, *filter(None, [self.insurance]), *self.side_bets

    @property
    def win_rate(self) -> Figure:
        """Units per 100 rounds."""
        return self.total.net.times(100)

    @property
    def score(self) -> Figure:
        net, variance = self.total.net, self.total.variance.value
        if net.value is None or net.value <= 0 or not variance:
            return Figure(None, None)
        slope = _SCORE_SCALE * net.value / variance
        return Figure(slope * net.value, net.times(2 * slope).error)


def findings_of(run: Run, bankrolls: Bankrolls | None = None, finished: bool = True) -> Findings:
    measured, plan = run.measured, run.scenario.plan
    return Findings(
        run,
        _bet(measured, MAIN, _exact_main(run)),
        measured.figure(MAIN, Ratio.STAKE),
        measured.figure(MAIN, Ratio.RTP),
        None if plan.insure is None else _bet(measured, INSURANCE),
        tuple(_side_bet(measured, id) for id in plan.side_bets),
        _bet(measured, TOTAL),
        bankrolls,
        finished,
    )


def _exact_main(run: Run) -> Exact:
    scenario, fixed = run.scenario, run.simulator.fixed
    ev = Figure(fixed.ev, 0.0) if fixed else run.measured.figure(MAIN, Ratio.SOLVED_EV)
    return Exact(ev, scenario.shuffles_every_round and not scenario.plan.has_indexes)


def _side_bet(measured: Measured, id: str) -> BetFindings:
    scenario, betting = measured.scenario, measured.scenario.plan.side_bets[id]
    rules = scenario.game.side_bets[id]
    with suppress(CutcardError):  # Too intricate to enumerate, though not to play.
        odds = analyse_side_bet(scenario.game, id)
        differences = betting.at, betting.upcards, rules.pushes_if_seat_busts_with or None
        same = scenario.shuffles_every_round and differences == (None, None, None)
        return _bet(measured, id, Exact(Figure(odds.returns.ev, 0.0), same), odds)
    return _bet(measured, id)


def _bet(
    measured: Measured, id: str, exact: Exact | None = None, odds: SideBetOdds | None = None
) -> BetFindings:
    mean, square = measured.figure(id, Ratio.MEAN).value, measured.figure(id, Ratio.SQUARE)
    variance = None if mean is None or square.value is None else max(square.value - mean**2, 0)
    return BetFindings(
        id=id,
        name=id.capitalize() if id == TOTAL else measured.scenario.game.bet_name(id),
        ev=measured.figure(id, Ratio.EV),
        exact=exact,
        net=measured.figure(id, Ratio.NET),
        units=measured.figure(id, Ratio.UNITS),
        made=measured.figure(id, Ratio.MADE),
        variance=Figure(variance, square.error),
        won=measured.figure(id, Ratio.WON),
        lost=measured.figure(id, Ratio.LOST),
        largest_win=measured.largest_win(id),
        lines=tuple(_lines(measured, id, odds)),
        by_count=tuple(_rows(measured, id, range(LEVELS), {})),
        by_upcard=tuple(_rows(measured, id, range(LEVELS, LEVELS + len(VALUE_NAMES)), _evs(odds))),
    )


def _evs(odds: SideBetOdds | None) -> dict[str, float]:
    return {upcard: returns.ev for upcard, returns in odds.by_upcard.items()} if odds else {}


def _lines(measured: Measured, id: str, odds: SideBetOdds | None) -> Iterator[Line]:
    if not measured.has(id, Ratio.LINES):
        return
    bet = measured.scenario.game.side_bets[id]
    hits, frequencies = measured.counted(id, Ratio.LINES), measured.figures(id, Ratio.LINES)
    exact = {line.name: line.probability for line in odds.returns.lines} if odds else {}
    ruled_out = _ruled_out(odds, measured.scenario.plan.side_bets[id].upcards)
    for prize in (prize for prize in bet.prizes if prize.line.name not in ruled_out):
        name, place = prize.line.name, best_first(bet).index(prize)
        yield Line(name, prize.odds, int(hits[place]), frequencies[place], exact.get(name))
    if total := bet.pushes_if_seat_busts_with:
        name = f"Seat busts with {total}"
        yield Line(name, PUSH, int(hits[SEAT_PUSH]), frequencies[SEAT_PUSH], None)


def _ruled_out(odds: SideBetOdds | None, upcards: frozenset[Card] | None) -> set[str]:
    """The lines that cannot come up against the only up-cards that are bet against."""
    if odds is None or upcards is None:
        return set()
    played = [odds.by_upcard[VALUE_NAMES[value_of(card)]] for card in upcards]
    possible = {line.name for returns in played for line in returns.lines if line.probability}
    return {line.name for line in odds.returns.lines} - possible


def _rows(measured: Measured, id: str, places: range, exact: dict[str, float]) -> Iterator[Row]:
    if not measured.has(id, Ratio.ROW_EV):
        return
    ratios = Ratio.ROW_SHARE, Ratio.ROW_MADE, Ratio.ROW_EV
    shares, made, evs = (measured.figures(id, ratio) for ratio in ratios)
    for place in places:
        name = VALUE_NAMES[place - LEVELS] if place >= LEVELS else str(place - LEVEL_ZERO)
        if share := shares[place].value:
            errors = shares[place].error or 0.0, made[place].error or 0.0
            yield Row(name, share, made[place].value or 0.0, evs[place], exact.get(name), *errors)
