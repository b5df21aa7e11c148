"""What a line of the audit log can be found by, and what a search of it asks for.

Both are folded and spaced alike, so that the database has only to look for one in the other.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from cutcard.house.storage.searching import fold
from cutcard.rules.errors import Refusal
from cutcard.rules.money import Currency

# An amount, a day or an address is one piece. Every other mark stands apart.
_PIECE = re.compile(r"\w+(?:(?<=\d)[.,:-]\d\w*)*|\S")
# Eight bare digits may be the short form of an id, which is only a part of what is stored.
_NUMBER = re.compile(r"(?!\d{8}$)\d+(?:[.,]\d+)*")


def words_of(line: Any) -> str:
    """Of a row of the log."""
    said = [line.who, line.action, line.subject, line.reason, f"{line.created_at:%Y-%m-%d}"]
    said += [text for change in line.changes for text in change.values()]
    if line.subject.startswith("players/"):
        said.append(f"player {line.subject.removeprefix('players/')}")  # As the page has it.
        said += [_moved(c["before"], c["after"]) for c in line.changes if c["what"] == "Balance"]
    return f" {' '.join(_pieces(' | '.join(filter(None, said))))} "


def sought(typed: str, currencies: Sequence[Currency]) -> Iterator[set[str]]:
    """For each thing typed, the texts of which a line's words must hold one."""
    codes = {currency.code.lower() for currency in currencies}
    unit = "|".join(sorted(codes))
    things = rf"(?:player|grant) \d+\b|\d[\d.,]* (?:{unit})\b|\S+"
    # A number may be written #17, and a round is listed as the end of its id after three dots.
    plain = re.sub(r"#(?=\d)|\.\.\.(?=\w)", "", " ".join(fold(typed).split()))
    for thing in dict.fromkeys(re.findall(things, plain)):
        yield {_as_stored(way, codes) for way in _ways(thing, currencies)}


def _ways(thing: str, currencies: Sequence[Currency]) -> Iterator[str]:
    yield thing
    if re.fullmatch("[0-9a-f]{32}", thing):  # A round, which a reason may give in short.
        yield thing[-8:]
    if re.fullmatch("[0-9a-f]{64}", thing):  # A version, which the log always does.
        yield thing[:8]
    for currency in currencies:
        with suppress(Refusal):
            write = currency.figure if _NUMBER.fullmatch(thing) else currency.write
            yield write(currency.read(thing))


def _as_stored(way: str, codes: set[str]) -> str:
    """A number or a currency is found whole: 2 is not in 12, nor FUN in a refund."""
    pieces = _pieces(way)
    if any(piece in codes or _NUMBER.fullmatch(piece) for piece in pieces):
        return f" {' '.join(pieces)} "
    return " ".join(pieces) or way


def _pieces(text: str) -> list[str]:
    return [piece for piece in _PIECE.findall(fold(text)) if piece.isprintable()]


def _moved(before: str, after: str) -> str:
    """The log has the two balances, but people remember the amount."""
    old, new = (Decimal(each.split()[0].replace(",", "")) for each in (before, after))
    return f"{abs(new - old):,} {after.split()[1]}"
