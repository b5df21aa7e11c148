"""What reports are made of before they have a look: tables of text, in sections."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cutcard.reports.numbers import number

if TYPE_CHECKING:
    from cutcard.simulation.ratios import Figure

NO_FIGURE = "–"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class TextTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Section(NamedTuple):
    id: str
    title: str
    tables: Sequence[TextTable]
    notes: Sequence[str] = ()


def with_error(figure: "Figure", decimals: int = 4, unit: str = "") -> str:
    value, error = figure
    return NO_FIGURE if value is None else number(value, error or 0, decimals, unit)


def percent_with_error(figure: "Figure", decimals: int = 4) -> str:
    return with_error(figure.times(100), decimals, "%")


def xml_safe(text: str) -> str:
    """As any page or workbook can hold it."""
    return _NOT_IN_XML.sub("\ufffd", text)
