"""The tables of the rules of play: what each bet pays, what its lines mean, and its edge."""

from collections.abc import Iterator, Sequence

from cutcard.maths.main_bet.analysis import MainBet
from cutcard.maths.side_bets.analysis import Returns, SideBetOdds
from cutcard.reports.floor_pack.document import Block, Table, Text
from cutcard.reports.numbers import percent
from cutcard.reports.pay_grid import HEADINGS, pay_grid
from cutcard.reports.pay_rows import main_rows
from cutcard.reports.text import NO_FIGURE
from cutcard.rules import wording
from cutcard.rules.errors import CutcardError, counted, listed
from cutcard.rules.game import Game
from cutcard.rules.odds import Odds
from cutcard.rules.side_bets import MAX_DECKS, SideBet
from cutcard.studies.side_bets.pricing import price_side_bet

_ACROSS = 4  # Pay tables that fit the width of a page.
_FEW_DECK_COUNTS = 2
_UPCARDS = {"A": "Ace", "T": "Ten-value"}
_EDGE = "House edge"

Edges = dict[int, dict[str, str]]  # By the number of decks, and then by pay table.


def paid(odds: Odds) -> str:
    return str(odds).capitalize()


def main_edge(main: MainBet) -> str:
    return percent(main.returns.house_edge, main.returns.ev_error).replace("-", "−")


def edge(returns: Returns) -> str:
    return percent(-returns.ev, returns.ev_error).replace("-", "−")


def main_bet_tables(game: Game, main: MainBet) -> Iterator[Block]:
    rows = [(row.name, row.detail, paid(row.odds)) for row in main_rows(game)]
    headings = ("Hand", "Meaning" if any(detail for _, detail, _ in rows) else "", "Pays")
    total = (_EDGE, f"At best play{', without insurance' * bool(game.insurance)}", main_edge(main))
    yield Table("Pay table: main bet", headings, rows, [total], prose=2)
    if multipliers := game.multipliers:
        rounds = list(wording.round_frequencies(multipliers))
        yield Table("Multiplier cards", ("Round", "How often"), rounds)
        if mix := list(wording.mix_frequencies(multipliers)):
            yield Table("Where the multiplier varies", ("Each card", "How often"), mix)


def side_bet_tables(game: Game, id: str, odds: SideBetOdds | None) -> Iterator[Block]:
    """Without `odds` the bet could not be priced."""
    bet = game.side_bets[id]
    edges = _edges(game, odds) if odds else {}
    meanings = [(line.name, wording.line_meaning(bet, line)) for line in bet.lines]
    grids = {name: grid for name in bet.paytables if (grid := pay_grid(game, bet, name))}
    if len(grids) == len(bet.paytables):
        for name, grid in grids.items():
            rows = [(entry.name, *entry.cells) for entry in grid.entries]
            totals = [(label, "", figure) for label, figure in _totals(bet, [name], edges)]
            caption = _table_name(bet, name) if len(grids) > 1 else "Pay table"
            yield Table(f"{caption}: {bet.name}", HEADINGS, rows, totals)
        terms = {term: said for grid in grids.values() for term, said in grid.meanings.items()}
        yield Table("What the pay table means", ("Term", "Meaning"), [*terms.items()], prose=2)
    elif len(bet.paytables) > 1:
        yield from _side_by_side(bet, edges)
        yield Table("What each line means", ("Line", "Meaning"), meanings, prose=2)
    else:
        pays = (paid(line.odds(bet.paytable)) for line in bet.lines)
        rows = [(*meaning, each) for meaning, each in zip(meanings, pays, strict=True)]
        totals = [(label, "", figure) for label, figure in _totals(bet, [bet.paytable], edges)]
        yield Table(f"Pay table: {bet.name}", ("Line", "Meaning", "Pays"), rows, totals, prose=2)
    if odds:
        yield from _by_upcard(odds)
        if odds.notes:
            yield Text(" ".join(odds.notes))


def _side_by_side(bet: SideBet, edges: Edges) -> Iterator[Table]:
    every = list(bet.paytables)
    for start in range(0, len(every), _ACROSS):
        names = every[start : start + _ACROSS]
        yield Table(
            f"Pay tables: {bet.name}",
            ("Line", *(_table_name(bet, name) for name in names)),
            [(line.name, *(paid(line.odds(name)) for name in names)) for line in bet.lines],
            list(_totals(bet, names, edges)),
            marked=names.index(bet.paytable) + 1 if bet.paytable in names else None,
        )


def _table_name(bet: SideBet, name: str) -> str:
    return f"Table {name}{' (in use)' * (name == bet.paytable)}"


def _totals(bet: SideBet, names: Sequence[str], edges: Edges) -> Iterator[tuple[str, ...]]:
    decks = [_deck_counts(bet.paytables[name].decks) for name in names]
    if len(bet.paytables) > 1 or decks != ["Any"]:
        yield "Decks", *decks
    for count, by_table in sorted(edges.items()):
        if by_table.keys() & names:
            label = f"{_EDGE}, {counted(count, 'deck')}"
            yield label, *(by_table.get(name, NO_FIGURE) for name in names)


def _deck_counts(decks: Sequence[int]) -> str:
    counts = sorted(set(decks))
    if len(counts) == MAX_DECKS:
        return "Any"
    is_run = _FEW_DECK_COUNTS < len(counts) == counts[-1] - counts[0] + 1
    return f"{counts[0]} to {counts[-1]}" if is_run else listed(counts)


def _edges(game: Game, odds: SideBetOdds) -> Edges:
    """A table for many deck counts is priced for the one that is nearest to the game's."""
    bet, edges = game.side_bets[odds.id], Edges()
    for name, table in bet.paytables.items():
        nearest = min(table.decks, key=lambda count: abs(count - game.decks))
        for count in table.decks if len(table.decks) <= _FEW_DECK_COUNTS else [nearest]:
            edges.setdefault(count, {})[name] = _edge_with(game, odds, count, name)
    return edges


def _edge_with(game: Game, odds: SideBetOdds, decks: int, paytable: str) -> str:
    if decks == game.decks:  # Those are priced already.
        return edge(odds.by_paytable[paytable])
    bet = game.side_bets[odds.id].model_copy(update={"paytable": paytable})
    other = game.model_copy(update={"decks": decks, "side_bets": {odds.id: bet}})
    try:
        return edge(price_side_bet(other, odds.id).returns)
    except CutcardError:
        return NO_FIGURE


def _by_upcard(odds: SideBetOdds) -> Iterator[Table]:
    def row(name: str, returns: Returns) -> tuple[str, ...]:
        return name, percent(returns.hit_rate, returns.hit_rate_error), edge(returns)

    if odds.by_upcard:
        yield Table(
            f"{_EDGE} by {odds.goes_by}",
            (odds.goes_by.capitalize(), "Chance of a win", _EDGE),
            [row(_UPCARDS.get(up, up.capitalize()), its) for up, its in odds.by_upcard.items()],
            [row("All together", odds.returns)],
        )
