"""Makes a pay table of one column of a sheet, or says which cell stands in the way."""

from collections import Counter

from cutcard.rules.cards import RANKS
from cutcard.rules.errors import CutcardError, listed, quoted
from cutcard.rules.odds import LOSE, PUSH, Odds
from cutcard.rules.odds_notation import is_blank, says_its_basis, says_lose
from cutcard.rules.side_bets import Line
from cutcard.studies.paytables.match_sums import added, sums_of
from cutcard.studies.paytables.paytable_odds import PaytableOdds
from cutcard.studies.paytables.reader.blocks import Block, Entry
from cutcard.studies.paytables.reader.columns import Column
from cutcard.studies.paytables.reader.headings import Bases, bases_of, names_the_rest
from cutcard.studies.paytables.reader.names import Names
from cutcard.studies.sheets.cells import Cell


def table_in(column: Column, names: Names, alone: bool) -> PaytableOdds:
    """`alone` is for the only table in its file."""
    entries = _by_line(column, names)
    read = {line: _odds(entry, column, alone) for line, entry in entries.items()}
    odds = {line: each for line, (each, _) in read.items()}
    notes = [note for _, note in read.values()]
    described = [entry for entry in entries.values() if names.is_described(entry.label.text)]
    if described:
        pairs = (f"{quoted(entry.label.text)} as {quoted(entry.line)}" for entry in described)
        notes.append(f"Read {listed(pairs, 'and')}.")
    for line, parts in sums_of(names.bet).items():
        if line not in odds and all(odds.get(part, LOSE) > PUSH for part in parts):
            odds[line] = added(odds[part] for part in parts)
            notes.append("Two matches add up.")
    for each in names.bet.lines:
        if each.name not in odds and column.decks and _needs_more_decks(each, max(column.decks)):
            odds[each.name] = LOSE
    if lacking := [line for line in names.lines if line not in odds]:
        raise _missing(lacking, column.block)
    in_order = {line: odds[line] for line in names.lines}
    return PaytableOdds(
        column.name, in_order, column.decks, tuple(dict.fromkeys(filter(None, notes)))
    )


def _odds(entry: Entry, column: Column, alone: bool) -> tuple[Odds, str]:
    """With a note, if the reader should check how they were read."""
    cell, line = entry.cells.get(column.number), quoted(entry.line)
    if not cell and (alone or not column.name):  # More likely a slip than a line left out.
        among = "" if alone else f" to go with {column.block.columns[column.number][0]}"
        raise CutcardError(
            f'{entry.label}, has no odds{among}; write them, or "lose" if it is not paid'
        )
    if not cell or is_blank(cell.text):
        return LOSE, f"{line} ({entry.label.place}) has no odds, so it is not paid."
    said = {} if says_its_basis(cell.text) else _bases(cell, entry, column)
    try:
        odds = Odds.read(cell.text, next(iter(said), None))
    except CutcardError as error:
        of = "" if alone or not column.name else f" in {quoted(column.name)}"
        raise CutcardError(f"{cell.place}, for {line}{of}: {error}") from None
    if "for" in said:
        return odds, f'Bare numbers are read "for 1", as {said["for"].place} says.'
    return odds, ""


def _needs_more_decks(line: Line, decks: int) -> bool:
    """A table for two decks has no row for a suited 888."""
    ranks = Counter(card for card in line.when.cards or () if card in tuple(RANKS))
    return bool(line.when.same_suit) and max(ranks.values(), default=0) > decks


def unknown_lines(column: Column) -> list[Entry]:
    """Those that the table pays. One that loses changes nothing."""
    return [
        entry
        for entry in column.block.entries
        if not entry.line
        and (cell := entry.cells.get(column.number))
        and not (says_lose(cell.text) or (cell.text == "0" and names_the_rest(entry.label.text)))
    ]


def _by_line(column: Column, names: Names) -> dict[str, Entry]:
    for entry in unknown_lines(column):
        label = entry.label
        if not label.text:
            raise CutcardError(f"{entry.cells[column.number]}, has no line's name beside it")
        given = {each.line for each in column.block.entries}
        hint = names.hint(label.text, [line for line in names.lines if line not in given])
        raise CutcardError(f"{label}, is no line of {names.bet.name}; {hint}")
    entries: dict[str, Entry] = {}
    for entry in column.block.entries:
        if entry.line and (first := entries.setdefault(entry.line, entry)) is not entry:
            raise CutcardError(f"{entry.label}, names the same line as {first.label}; keep one")
    return entries


def _missing(lines: list[str], block: Block) -> CutcardError:
    for cell in block.asides:
        if lines[0].casefold() in cell.text.casefold():
            return CutcardError(
                f'{cell}, cannot be read as a line and its odds; write it like "{lines[0]} 25 to 1"'
            )
    first, last = (block.entries[n].label.place for n in (0, -1))
    where = f"near {first}" if first == last else f"from {first} to {last}"
    return CutcardError(
        f"there are no odds for {listed(map(quoted, lines))} {where}; "
        'add them, or "lose" for a line that is not paid'
    )


def _bases(cell: Cell, entry: Entry, column: Column) -> Bases:
    """What the nearest words that speak of it say of a bare number: one thing, or nothing."""
    said = (bases_of([entry.label]) | column.own_bases) or column.shared_bases
    if len(said) > 1:
        why = f'{said["to"].place} says "to 1" and {said["for"].place} says "for 1"'
    elif not said and "for" in column.neighbours_bases:
        why = f'{column.neighbours_bases["for"].place} says "for 1", but heads another table'
    else:
        return said
    raise CutcardError(
        f"{cell}, could be read two ways: {why}; "
        f'write "{cell.text} to 1" or "{cell.text} for 1", or say which in its heading'
    )
