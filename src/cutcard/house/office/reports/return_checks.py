"""What each bet has returned, against what its rules say that it should."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cache
from itertools import chain, groupby
from math import ceil
from typing import Any, Literal

from cutcard.house.money.takings import Compared
from cutcard.house.office.reports.takings import Scope, sums
from cutcard.house.office.transaction import Transaction
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.wording import assumptions
from cutcard.studies.exposure.survey.results import Survey
from cutcard.studies.return_bands import Openings, Theory, band

Verdict = Literal["high", "within", "low", "pending", "no-theory"]
Surveys = Callable[[RuleFile], Survey | None]  # None while it is being made.

_FIGURES = [field.name for field in fields(Compared)]
_THEORY = ("rule_version", "upcard")
_MOST_POINTS = 40


@dataclass(frozen=True)
class ReturnCheck:
    """Of the cash bets in rounds that were not void. Returns are to all that was staked."""

    currency: str
    game: str
    bet: str
    last_day: date | None  # In a history: these figures are for the days up to this one.
    rounds: int
    staked: int
    returned: int
    actual: float
    verdict: Verdict  # "high" if it paid more than chance explains.
    theoretical: float | None = None
    low: float | None = None
    high: float | None = None
    theoretical_error: float = 0.0  # One standard error, and 0 for an exact figure.
    assumptions: tuple[str, ...] = ()  # What the theory rests on, in each version played.


_Played = dict[tuple[str, str], Compared]  # By version and up-card.


class ReturnChecker:
    def __init__(self, tx: Transaction, surveys: Surveys) -> None:
        self._tx = tx
        self._survey = cache(lambda version: surveys(tx.rules(version)))

    def checks(self, scope: Scope) -> list[ReturnCheck]:
        rows = sums(self._tx, scope, ("currency", "game_id", "bet", *_THEORY), _FIGURES)
        by_bet = ((key, _plus({}, each)) for key, each in groupby(rows, lambda row: row[:3]))
        return [self._check(played, *key) for key, played in by_bet if played]

    def history(self, scope: Scope, of: ReturnCheck) -> list[ReturnCheck]:
        """From the start of the scope up to each day of play; of many days, an even choice."""
        scope = replace(scope, currency=of.currency, game=of.game)
        rows = sums(self._tx, scope, ("day", *_THEORY), _FIGURES, of.bet)
        days = [list(of_day) for _, of_day in groupby(rows, lambda row: row[0])]
        stride, played, points = ceil(len(days) / _MOST_POINTS), _Played(), []
        for end in reversed(range(len(days), 0, -stride)):
            if played := _plus(played, chain(*days[max(end - stride, 0) : end])):
                points.append(
                    self._check(played, of.currency, of.game, of.bet, days[end - 1][0][0])
                )
        return points

    def _check(
        self, played: _Played, currency: str, game: str, bet: str, day: date | None = None
    ) -> ReturnCheck:
        rounds = sum(each.compared_rounds for each in played.values())
        staked = sum(each.compared_staked for each in played.values())
        returned = sum(each.compared_returned for each in played.values())
        figures = rounds, staked, returned, returned / staked
        check = ReturnCheck(currency, game, bet, day, *figures, verdict="pending")
        surveys = [self._survey(version) for version, _ in played]
        if not all(surveys):
            return check
        parts = [
            (survey.theories[bet][upcard], each)
            for survey, ((_, upcard), each) in zip(surveys, played.items(), strict=True)
            if survey and bet in survey.theories
        ]
        if len(parts) < len(played):
            return replace(check, verdict="no-theory")
        games = (self._tx.rules(version).game for version, _ in played)
        said = dict.fromkeys(sentence for each in games for sentence in assumptions(each, bet))
        return _judged(replace(check, assumptions=tuple(said)), parts)


def _judged(check: ReturnCheck, parts: list[tuple[Theory, Compared]]) -> ReturnCheck:
    least, most = band(
        [(theory, Openings(n.opening, n.opening_squares, n.largest)) for theory, n in parts]
    )
    net, staked = check.returned - check.staked, check.staked
    return replace(
        check,
        verdict="high" if net > most else "low" if net < least else "within",
        theoretical=sum(theory.rtp * each.compared_staked for theory, each in parts) / staked,
        # Added as they are, since versions that are sampled alike err alike.
        theoretical_error=sum(t.rtp_error * each.compared_staked for t, each in parts) / staked,
        low=max(1 + least / staked, 0),
        high=1 + most / staked,
    )


def _plus(before: _Played, rows: Iterable[Any]) -> _Played:
    """Each row ends with the figures."""
    parts = defaultdict(list, {key: [tuple(vars(each).values())] for key, each in before.items()})
    for row in rows:
        parts[row.rule_version, row.upcard].append(row[-len(_FIGURES) :])
    added = {key: Compared.total(each) for key, each in parts.items()}
    return {key: each for key, each in added.items() if each.opening}
