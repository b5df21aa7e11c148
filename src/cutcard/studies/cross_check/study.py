"""Simulates each bet as it was calculated: flat, at best play, and from a fresh shoe."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from math import sqrt
from typing import NamedTuple

from cutcard.maths.main_bet.analysis import MainBet, Return
from cutcard.maths.reveals.frequencies import Rates, Span
from cutcard.maths.side_bets.analysis import SideBetOdds
from cutcard.maths.side_bets.insurance import InsuranceOdds
from cutcard.maths.work import Work
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.side_bets import SEAT_TESTS
from cutcard.simulation.findings import BetFindings, findings_of
from cutcard.simulation.lookup_tables.side_bets import side_bets_of
from cutcard.simulation.plan import MAX_COUNT, Plan
from cutcard.simulation.ratios import Figure
from cutcard.simulation.run import Length, Run
from cutcard.simulation.scenario import Scenario
from cutcard.studies.cross_check import FEWEST_CHECKED_ROUNDS, check_length
from cutcard.studies.cross_check.checks import (
    Check,
    Part,
    Subject,
    check_chance,
    side_bet_checks,
    square_root,
    variance_of,
)
from cutcard.studies.cross_check.main_bet import MainChecks, TotalsByChunk

OFFERED, FULL_TABLE = "Offered", "Standard deviation of a full table"

_RUNS = 8  # That one seed has room for, so that no two share their cards.
_ALWAYS_INSURE = Plan.model_validate({"tags": "hi-lo", "insure": -MAX_COUNT})


class Calculated(NamedTuple):
    """The figures to check."""

    main: MainBet
    results: Rates[float]
    spans: Mapping[str, Span]  # Of those results, by name.
    by_chart: Return
    insurance: InsuranceOdds | None
    side_bets: Sequence[SideBetOdds]


@dataclass
class CrossCheck:
    rounds: int
    seed: int
    checks: dict[Subject, Check] = field(default_factory=dict)
    # By bet, where each seat has its own: the deviation of a round, with 1 staked on every seat.
    full_table: dict[str, Figure] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # Why, by bet.

    @property
    def disagreements(self) -> list[Subject]:
        return [subject for subject, check in self.checks.items() if not check.agrees]

    @property
    def fewer_rounds(self) -> int:
        """For the chart and for the full table, whose rounds cost more."""
        return max(self.rounds // 4, FEWEST_CHECKED_ROUNDS)


def cross_check(
    game: Game, reveal: Reveal | None, calculated: Calculated, rounds: int, seed: int, work: Work
) -> CrossCheck:
    """Of the whole game if `reveal` is None. With 0 rounds, it checks nothing."""
    check_length(rounds, seed)
    found = CrossCheck(rounds, seed)
    if rounds:
        _Checker(_as_calculated(game), reveal, found, work).check(calculated)
    return found


def is_alike_at_every_seat(game: Game, id: str) -> bool:
    """Whether the dealer's cards alone decide a bet, leaving out any push for a seat's bust."""
    if not (bet := game.side_bets.get(id)):
        return id == INSURANCE
    return not (bet.looks_at.at_seat or bet.asks(*SEAT_TESTS))


def _as_calculated(game: Game) -> Game:
    no_push = {"pushes_if_seat_busts_with": None}
    bets = {id: bet.model_copy(update=no_push) for id, bet in game.side_bets.items()}
    return game.model_copy(update={"penetration": 0, "side_bets": bets})


class _Checker:
    def __init__(self, game: Game, reveal: Reveal | None, found: CrossCheck, work: Work) -> None:
        self._game, self._reveal, self._found, self._work = game, reveal, found, work
        self._seeds = count(_RUNS * found.seed)

    def check(self, calculated: Calculated) -> None:
        found, bets = self._found, {odds.id: odds for odds in calculated.side_bets}
        with self._unless_refused([MAIN]):
            self._main_bet(calculated)
        if calculated.insurance:
            with self._unless_refused([INSURANCE]):
                self._insurance(calculated.insurance)
        for id in bets:  # So that one which the simulator cannot take stops no other.
            with self._unless_refused([id]):
                side_bets_of(self._scenario([id]))
        if ids := [id for id in bets if id not in found.refused]:
            with self._unless_refused(ids):
                self._side_bets([bets[id] for id in ids])
        at_seats = [MAIN, *(id for id in bets if self._game.side_bets[id].per == "seat")]
        if self._game.seats > 1 and (ids := [id for id in at_seats if id not in found.refused]):
            with self._unless_refused(ids):
                self._full_table(ids)

    def _main_bet(self, calculated: Calculated) -> None:
        scenario = self._scenario([])
        run = Run(scenario, next(self._seeds), keeps_results=True)
        run.measured = TotalsByChunk.nothing(scenario)
        self._play(run, "the main bet", self._found.rounds)
        checks = MainChecks(run, calculated.main, calculated.results)
        charted = self._run(replace(scenario, by_chart=True), "the chart", self._found.fewer_rounds)
        for part, name, check in (
            *checks.figures(),
            *checks.by_chart(charted, calculated.by_chart),
            *checks.kinds(),
            *checks.results(calculated.spans),
        ):
            self._found.checks[Subject(MAIN, part, name)] = check

    def _insurance(self, odds: InsuranceOdds) -> None:
        # An early surrender would keep a seat from the offer. No other play matters to it.
        game = self._game.model_copy(update={"surrender": "none", "max_split_hands": 1})
        run = self._run(Scenario(game, (), plan=_ALWAYS_INSURE), "insurance", self._found.rounds)
        found = findings_of(run).insurance
        assert found
        offered = check_chance(odds.offered, 0, found.made, self._found.rounds)
        for name, check in (
            (OFFERED, offered),
            *side_bet_checks(odds.returns, found, self._made(found), stake=0.5),
        ):
            self._found.checks[Subject(INSURANCE, Part.FIGURE, name)] = check

    def _side_bets(self, bets: list[SideBetOdds]) -> None:
        scenario = self._scenario([odds.id for odds in bets])
        if not any(self._game.side_bets[odds.id].depends_on_play for odds in bets):
            scenario = replace(scenario, reveal=())  # Which saves solving reveals.
        run = self._run(scenario, "the side bets", self._found.rounds)
        for odds, found in zip(bets, findings_of(run).side_bets, strict=True):
            for part, name, check in _side_bet(odds, found, self._made(found)):
                self._found.checks[Subject(odds.id, part, name)] = check

    def _full_table(self, ids: list[str]) -> None:
        seats, rounds, checks = self._game.seats, self._found.fewer_rounds, self._found.checks
        scenario = replace(self._scenario([id for id in ids if id != MAIN]), seats=seats)
        for found in findings_of(self._run(scenario, "a full table", rounds)).bets:
            deviation = self._found.full_table[found.id] = square_root(variance_of(found, seats))
            if is_alike_at_every_seat(self._game, found.id):
                one = checks[Subject(found.id, Part.FIGURE, "Standard deviation")]
                expected = seats * one.error * sqrt(self._found.rounds / rounds)
                check = Check.of(seats * one.calculated, 0, deviation, expected, rounds)
                checks[Subject(found.id, Part.FIGURE, FULL_TABLE)] = check

    def _scenario(self, bets: list[str]) -> Scenario:
        return Scenario(self._game, self._reveal, plan=Plan().with_bets(bets))

    def _run(self, scenario: Scenario, what: str, rounds: int) -> Run:
        run = Run(scenario, next(self._seeds))
        self._play(run, what, rounds)
        return run

    def _play(self, run: Run, what: str, rounds: int) -> None:
        def tell(_: str, done: int, total: int) -> None:
            self._work.tell(f"Simulating {what}", done, total)

        run.play(Length(rounds), replace(self._work, progress=tell))

    def _made(self, found: BetFindings) -> int:
        """The rounds that had the bet."""
        return max(round(self._found.rounds * (found.made.value or 0)), 1)

    @contextmanager
    def _unless_refused(self, bets: list[str]) -> Iterator[None]:
        try:
            yield
        except CutcardError as error:
            self._found.refused |= dict.fromkeys(bets, str(error))


def _side_bet(
    odds: SideBetOdds, found: BetFindings, rounds: int
) -> Iterator[tuple[Part, str, Check]]:
    for name, check in side_bet_checks(odds.returns, found, rounds):
        yield Part.FIGURE, name, check
    hits = {line.name: line.frequency for line in found.lines}
    for line in odds.returns.lines:
        check = check_chance(line.probability, line.error, hits[line.name], rounds)
        yield Part.LINE, line.name, check
    for row in found.by_upcard:
        if (given := odds.by_upcard.get(row.name)) and row.ev.value is not None:
            its = max(round(rounds * odds.upcard_chances[row.name]), 1)
            rtp = Figure(1 + row.ev.value, row.ev.error)
            check = Check.of(given.rtp, 0, rtp, given.standard_deviation / sqrt(its), its)
            yield Part.UPCARD, row.name, check
