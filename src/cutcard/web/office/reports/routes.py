"""Reports: takings, and each bet's return against theory. Preview money is in neither."""

from dataclasses import asdict, replace
from datetime import date
from itertools import groupby
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Depends, Query, Response

from cutcard.house.office.reports.return_checks import ReturnCheck, ReturnChecker
from cutcard.house.office.reports.takings import (
    Grouping,
    Scope,
    Takings,
    latest_days,
    names,
    takings,
    total,
)
from cutcard.house.office.transaction import Transaction
from cutcard.reports.spreadsheets.export import as_csv, as_xlsx
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN
from cutcard.rules.money import FUN
from cutcard.studies.return_bands import RISK
from cutcard.web.api.bodies import Number, Word
from cutcard.web.office import forms
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.forms import FormValues
from cutcard.web.office.page_request import PageRequest
from cutcard.web.office.reports.plot import plot_of
from cutcard.web.office.reports.sheets import returns_sheet, takings_sheet
from cutcard.web.office.section import Section
from cutcard.web.workers.studies import SURVEY, TheStudies

section = Section("/reports")

_DAYS_SHOWN = 31
_IN_FULL: list[Grouping] = ["day", "game", "bet"]
_WORKBOOK: list[list[Grouping]] = [[], ["day"], ["game", "bet"], _IN_FULL]
_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@section.page("")
def reports_page(page: PageRequest, plot: str = "") -> Response:
    tx = page.tx
    games, bets = names(tx)
    try:
        scope = _typed_scope(page.typed)
        lines = takings(tx, replace(scope, currency=None), ["game", "bet"])
        totals = [total([*each]) for _, each in groupby(lines, lambda line: line.currency)]
        currency = tx.currency(scope.currency or _busiest(totals))
    except CutcardError as error:
        return page.fail(error).render("reports.html", games=games, totals=[])
    shown, checker = replace(scope, currency=currency.code), ReturnChecker(tx, page.studies.survey)
    every_check = sorted(checker.checks(replace(scope, currency=None)), key=_main_first)
    checks = {f"{c.game}/{c.bet}": c for c in every_check if c.currency == currency.code}
    plotted = checks.get(plot) or max(checks.values(), key=_interest, default=None)
    by_bet = sorted((line for line in lines if line.currency == currency.code), key=_main_first)
    is_pending = any(check.verdict == "pending" for check in every_check)
    asked = {name: value for name, value in asdict(scope).items() if value}
    return page.render(
        "reports.html",
        games=games,
        bets=bets,
        totals=totals,
        currency=currency,
        by_bet=by_bet,
        by_game=[total([*each]) for _, each in groupby(by_bet, lambda line: line.game)],
        by_day=latest_days(tx, shown, _DAYS_SHOWN),
        days_shown=_DAYS_SHOWN,
        checks=checks,
        flagged=[check for check in every_check if check.verdict == "high"],
        pending=page.studies.progress(SURVEY) if is_pending else None,
        plotted=plotted,
        plot=plot_of(checker.history(scope, plotted)) if plotted else None,
        risk=RISK,
        scope=scope,
        query=lambda **changes: urlencode(asked | {"currency": currency.code} | changes),
    )


def _typed_scope(typed: FormValues) -> Scope:
    days = typed.optional("first_day", forms.day), typed.optional("last_day", forms.day)
    site = typed.optional("site", forms.whole_number)
    typed.check()
    return _scope(typed.text("currency"), typed.text("game"), *days, site)


def _busiest(totals: list[Takings]) -> str:
    return max(totals, key=lambda each: each.rounds).currency if totals else FUN.code


def _main_first(line: Takings | ReturnCheck) -> tuple[str, bool]:
    return line.game or "", line.bet != MAIN


def _interest(check: ReturnCheck) -> tuple[bool, int]:
    return check.verdict == "high", check.staked


def _scope(
    currency: Word = "",
    game: Word = "",
    first_day: date | None = None,
    last_day: date | None = None,
    site: Number | None = None,
) -> Scope:
    return Scope(currency.strip().upper() or None, game or None, first_day, last_day, site)


_Scope = Annotated[Scope, Depends(_scope)]
_By = Annotated[
    list[Grouping] | None,
    Query(max_length=4, description="Repeatable. Day, game and bet if left out; always currency."),
]


@section.json("GET", "/takings")
def get_takings(tx: Transaction, scope: _Scope, by: _By = None) -> list[Takings]:
    """Staked, returned and won. A round counts on the UTC day on which it ended."""
    return takings(tx, scope, _groupings(by))


@section.json("GET", "/returns")
def get_returns(
    tx: Transaction, studies: TheStudies, scope: _Scope, daily: bool = False
) -> list[ReturnCheck]:
    """Each bet's return against theory; `daily` gives what is plotted. If `pending`, ask again."""
    checker = ReturnChecker(tx, studies.survey)
    checks = checker.checks(scope)
    return [day for each in checks for day in checker.history(scope, each)] if daily else checks


@section.api.get("/takings.{kind}", response_class=Response)
@section.pages.get("/takings.{kind}")
def export_takings(
    office: TheOffice,
    studies: TheStudies,
    scope: _Scope,
    kind: Literal["csv", "xlsx"],
    by: _By = None,
) -> Response:
    """In major units. Without `by`, a workbook has several groupings, and the returns."""
    whole = kind == "xlsx" and not by
    with office.reading() as tx:
        groupings = _WORKBOOK if whole else [_groupings(by)]
        sheets = [takings_sheet(takings(tx, scope, by), by, tx.currency) for by in groupings]
        if whole:
            checks = ReturnChecker(tx, studies.survey).checks(scope)
            sheets.append(returns_sheet(checks, tx.currency))
    content = as_xlsx(sheets) if kind == "xlsx" else as_csv(*sheets)
    stem = "takings" if scope.site is None else f"site-{scope.site}-takings"
    name = "-".join([stem, *_groupings(by)] if by else [stem])
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[kind])


def _groupings(by: list[Grouping] | None) -> list[Grouping]:
    return list(dict.fromkeys(by or _IN_FULL))
