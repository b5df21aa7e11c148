"""Reads an amount as a ledger has it: `$1,250.50`, `1.250,50 €`, `(1,250)` or `1,250-`."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import Literal

from cutcard.rules.errors import CutcardError
from cutcard.rules.money import Currency, known_currencies

Mark = Literal[".", ","]  # Before the decimals.

MOST = 10**15
_ANY_CURRENCY = Currency("", decimals=20)  # A formula's result may be saved with all its digits.
_MINUSES = str.maketrans("\u2212\u2012\u2013\u2014", "----")
_PARTS = re.compile(r"(?P<before>\D*?)(?P<figure>[.,]?\d(?:.*\d)?)(?:[.,]-(?=\D*$))?(?P<after>\D*)")
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1, ("<", ">"): -1}
_SIGN = re.compile(r"[-+()<>]")
_EITHER_WAY = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")
_SHORT_NAMES = {"", "KR", "ZŁ", "KČ", "FT", "FR", "R", "RS", "LEI"}


class TwoWaysError(CutcardError):
    """Nothing says whether its mark is for thousands or for decimals."""


def read_amount(text: str, mark: Mark | None = None) -> Fraction:
    """Without a `mark`, 1,250 is over a thousand, as the reports write it, and 1.250 is refused.

    An error's sentence is to follow a name for the text.
    """
    sign, figure, _ = _parts(text)
    if either := _EITHER_WAY.fullmatch(figure):
        before, its_mark, after = either.groups()
        if mark is None and its_mark == ".":
            raise TwoWaysError(f"could be {before}{after} or {float(figure):g}")
        return sign * Fraction(int(before + after), 1000 if its_mark == mark else 1)
    try:
        amount = Fraction(_ANY_CURRENCY.read(figure), 10**_ANY_CURRENCY.decimals)
    except CutcardError:
        raise _unreadable() from None
    if amount > MOST:
        raise CutcardError("is too large")
    return sign * amount


def mark_shown_by(text: str) -> Mark | None:
    """The decimal mark that an amount can only have been written with, if it shows one."""
    figure = _parts(text)[1]
    marks = re.findall("[.,]", figure)
    if not marks or _EITHER_WAY.fullmatch(figure):
        return None
    groups_thousands = marks.count(marks[-1]) > 1
    return "." if (marks[-1] == ".") != groups_thousands else ","


def currency_of(text: str) -> str:
    """Its sign, such as `$`, if it has one."""
    return "".join(filter(_is_a_sign, _parts(text)[2]))


def is_dash(text: str) -> bool:
    """As an accounting format shows a zero."""
    return "".join(c for c in text.translate(_MINUSES) if not _is_a_sign(c)).strip() in ("-", "--")


def _parts(text: str) -> tuple[int, str, str]:
    """Its sign, its digits with their marks, and its currency."""
    if not (parts := _PARTS.fullmatch(text.strip().translate(_MINUSES))):
        raise _unreadable()
    before, after = ("".join(_SIGN.findall(parts[side])) for side in ("before", "after"))
    currency = _SIGN.sub("", parts["before"] + parts["after"]).replace(" ", "").upper()
    letters = "".join(char for char in currency if not _is_a_sign(char)).rstrip(".")
    # Such as US$ or HK$. But 5k, 1.2M or 300 CR says more than its digits do.
    is_dollars = len(letters) <= 2 and currency == f"{letters}$" and "$" in parts["before"]
    is_known = is_dollars or letters in _SHORT_NAMES or letters in _codes()
    if (before, after) not in _SIGNS or not is_known:
        raise _unreadable()
    return _SIGNS[before, after], parts["figure"], currency


def _is_a_sign(char: str) -> bool:
    return unicodedata.category(char) == "Sc"


@cache
def _codes() -> frozenset[str]:
    return frozenset(known_currencies())


def _unreadable() -> CutcardError:
    return CutcardError("is not a number; write one such as 1250 or 12.50")
