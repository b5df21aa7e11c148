"""The reports as tables for a spreadsheet. Money is in major units there, exactly."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from cutcard.house.office.reports.return_checks import ReturnCheck
from cutcard.house.office.reports.takings import Grouping, Takings
from cutcard.reports.spreadsheets.export import Sheet, Value
from cutcard.rules.money import Currency

_MONEY = {
    "staked": "Staked",
    "returned": "Returned",
    "gross_win": "Gross win",
    "chips_played": "Golden Chips played",
    "chip_cost": "Golden Chip cost",
    "net_win": "Win after chips",
    "refunded": "Refunded by voids",
}
_SHARES = {"actual": "Actual", "theoretical": "Theoretical", "low": "Band from", "high": "Band to"}

_Currencies = Callable[[str], Currency]


def takings_sheet(lines: list[Takings], by: Sequence[Grouping], currency: _Currencies) -> Sheet:
    keys = ["currency", *by, *["player_name"] * ("player" in by)]
    columns = _headed(*keys, "rounds") | _MONEY | {"voided": "Void rounds"}
    if "player" in by:
        columns |= _headed("site_name", "site_player")
    return _sheet(f"By {', '.join(by) or 'currency'}", columns, lines, currency)


def returns_sheet(checks: list[ReturnCheck], currency: _Currencies) -> Sheet:
    columns = _headed("currency", "game", "bet", "rounds", "staked", "returned") | _SHARES
    columns |= _headed("verdict", "theoretical_error", "assumptions")
    return _sheet("Returns", columns, checks, currency)


def _headed(*names: str) -> dict[str, str]:
    return {name: name.replace("_", " ").capitalize() for name in names}


def _sheet(
    title: str,
    columns: dict[str, str],
    lines: Sequence[Takings | ReturnCheck],
    currency: _Currencies,
) -> Sheet:
    decimals = {code: currency(code).decimals for code in {line.currency for line in lines}}

    def value(line: Takings | ReturnCheck, name: str) -> Value:
        found = getattr(line, name)
        if name == "assumptions":
            return " ".join(found)
        return Decimal(found).scaleb(-decimals[line.currency]) if name in _MONEY else found

    return Sheet(title, list(columns.values()), ([value(n, c) for c in columns] for n in lines))
