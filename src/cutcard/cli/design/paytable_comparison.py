"""Pay tables side by side, for a person and as JSON."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cutcard.cli.printing import console, figures, print_assumptions, printable
from cutcard.reports.analysis import returns_json, returns_row
from cutcard.rules import wording
from cutcard.rules.errors import counted
from cutcard.rules.game import Game
from cutcard.rules.odds import PUSH, Odds
from cutcard.studies.paytables import Priced, price_table, table_in_use

_NOW = "now"
_FIGURES = ("RTP", "house edge", "hit rate", "volatility", "top prize")


def tables_json(
    game: Game, bet_id: str, tables: Sequence[Priced], notes: Iterable[str], file: Path | None
) -> dict[str, Any]:
    return {
        "game": game.id,
        "bet": bet_id,
        "present": _table_json(_present(game, bet_id)),
        "tables": [_table_json(table) for table in tables],
        "notes": list(notes),
        "assumptions": wording.assumptions(game, bet_id),
        "file": file and str(file),
    }


def _table_json(priced: Priced) -> dict[str, Any]:
    return {
        "name": priced.table.name,
        "decks": priced.decks,
        "odds": {line: str(odds) for line, odds in priced.table.odds.items()},
        "top_prize": str(priced.top_prize),
        **returns_json(priced.returns),
        "warnings": priced.warnings,
        "notes": priced.table.notes,
    }


def _present(game: Game, bet_id: str) -> Priced:
    return price_table(game, bet_id, table_in_use(game.side_bets[bet_id]))


def print_tables(
    game: Game, bet_id: str, tables: Sequence[Priced], notes: Iterable[str], file: Path | None
) -> None:
    out, bet = console(), game.side_bets[bet_id]
    numbered = {str(number): table for number, table in enumerate(tables, start=1)}
    shown = {_NOW: _present(game, bet_id), **numbered}
    out.print(printable(f"{bet.name}, in {game.name}, {counted(game.decks, 'deck')}"), style="bold")
    _print_odds(shown)
    rows = (
        [key, *returns_row(priced.returns), str(priced.top_prize)] for key, priced in shown.items()
    )
    out.print("", figures(["table", *_FIGURES], rows), "")
    for key, priced in numbered.items():
        about = [priced.table.name] if priced.table.name != key else []
        if priced.decks != game.decks:
            about.append(f"priced on {counted(priced.decks, 'deck')}")
        if about:
            out.print(printable(f"{key}: {'; '.join(about)}"))
    for said in _grouped({key: priced.warnings for key, priced in numbered.items()}):
        out.print(printable(f"Warning, {said}"), style="bold yellow")
    for said in _grouped({key: priced.table.notes for key, priced in numbered.items()}):
        out.print(printable(f"Note, {said}"))
    for note in notes:
        out.print(printable(note))
    out.print("From a fresh shoe. Volatility is the standard deviation of a bet of 1.", style="dim")
    print_assumptions(wording.assumptions(game, bet_id))
    if file:
        out.print(printable(f"Wrote {file}"))


def _print_odds(shown: dict[str, Priced]) -> None:
    """In as many bands as it takes to fit the terminal."""
    lines = list(shown[_NOW].table.odds)
    columns = [[key, *(_short(p.table.odds[line]) for line in lines)] for key, p in shown.items()]
    width = max(len(text) for column in columns for text in column) + 2
    names = ["pays to 1", *map(printable, lines)]
    each = max((console().width - max(map(len, names)) - 2) // width, 2)
    for start in range(0, len(columns), each):
        headings, *rows = zip(names, *columns[start : start + each], strict=True)
        console().print("", figures(headings, rows))


def _short(odds: Odds) -> str:
    if odds <= PUSH:
        return str(odds)
    return f"{odds.profit.numerator:,}" + (f":{odds.step}" if odds.step > 1 else "")


def _grouped(remarks: dict[str, tuple[str, ...]]) -> list[str]:
    """Each remark once, after the tables that it is about."""
    about: dict[str, list[str]] = {}
    for key, said in remarks.items():
        for remark in said:
            about.setdefault(remark, []).append(key)
    return [
        f"table{'s' if len(keys) > 1 else ''} {', '.join(keys)}: {remark}"
        for remark, keys in about.items()
    ]
