"""Money is an integer count of a currency's minor units, and is never rounded."""

import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction

from cutcard.rules.errors import Refusal, quoted

_LONGEST_AMOUNT = 40
# Thousands come in threes, but for India's lakhs and crores: 12,34,567.
_GROUPED = r"[1-9]\d{0,2}(?P<gap>[ ,.'])(?:\d{2,3}(?P=gap))*\d{3}"
_AMOUNT = re.compile(rf"(?P<whole>{_GROUPED}|\d*)(?:(?P<point>[.,])(?P<part>\d*))?")
_OTHER_MARKS = str.maketrans("\u2019\u066b\u066c", "'. ")  # Swiss and Arabic.
# Whose each sign is: by code, or by a word in the names of many currencies.
_SIGNS = {
    "$": "DOLLAR ARS CLP COP CUP DOP MXN UYU", "£": "POUND", "€": "EUR", "¥": "JPY CNY",
    "₣": "FRANC", "₹": "INR", "૱": "INR", "௹": "INR", "৳": "BDT", "₩": "KRW KPW", "₱": "PHP",
    "₺": "TRY", "₤": "TRY", "₽": "RUB", "₴": "UAH", "₪": "ILS", "฿": "THB", "₫": "VND",
    "៛": "KHR", "₭": "LAK", "₮": "MNT", "₦": "NGN", "₵": "GHS", "₡": "CRC SVC", "₲": "PYG",
    "֏": "AMD", "؋": "AFN", "₸": "KZT", "₼": "AZN", "₾": "GEL", "\u20c0": "KGS",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Currency:
    code: str
    decimals: int
    name: str = field(default="", compare=False)

    def figure(self, amount_minor: int) -> str:
        """123450 as `1,234.50`."""
        major, minor = divmod(abs(amount_minor), 10**self.decimals)
        sign = "-" if amount_minor < 0 else ""
        return f"{sign}{major:,}.{minor:0{self.decimals}}" if self.decimals else f"{sign}{major:,}"

    def write(self, amount_minor: int) -> str:
        return f"{self.figure(amount_minor)} {self.code}"

    def read(self, typed: str) -> int:
        """Minor units from `1,234.50`, `1.234,50`, `1 234,5`, `€25` or `25 EUR`."""
        match = _AMOUNT.fullmatch(self._bare(typed)) if len(typed) <= _LONGEST_AMOUNT else None
        if not match or not (match["whole"] or match["part"]) or _marks_clash(match):
            what = f"{quoted(typed)} is not an amount in {self.code}"
            what = what if typed.strip() else "this needs an amount"
            raise Refusal("bad-amount", f"{what}; write one such as {self.write(125_000)}")
        whole, part = re.sub(r"\D", "", match["whole"]), match["part"] or ""
        if match["gap"] in (",", ".") and not match["point"] and match[0].count(match["gap"]) == 1:
            whole, part = self._either_way(typed, *match[0].partition(match["gap"]))
        if int(part[self.decimals :] or 0):
            most = self.decimals or "no"
            raise Refusal(
                "amount-needs-rounding",
                f"{quoted(typed)} would need rounding: {self.code} has {most} decimals",
            )
        return int(f"0{whole}{part[: self.decimals]:0<{self.decimals}}")

    def _bare(self, typed: str) -> str:
        text = "".join(
            char if _is_raised(char) else unicodedata.normalize("NFKC", char) for char in typed
        )
        text = text.translate(_OTHER_MARKS).upper()
        text = text.strip().removeprefix(self.code).removesuffix(self.code).strip()
        signs = "".join(filter(self._is_its_sign, text))
        digits = (str(unicodedata.decimal(char, char)) for char in text.strip(signs))
        return "".join(digits).strip()

    def _is_its_sign(self, char: str) -> bool:
        """So that `£25` or `25¢` is never taken for 25 euros, nor `€25` for practice money."""
        owners = set(_SIGNS.get(char, "").split())
        return not owners.isdisjoint([self.code, *self.name.upper().split()])

    def _either_way(self, typed: str, before: str, mark: str, after: str) -> tuple[str, str]:
        """One mark before three digits is read only where `figure` would write it the same way."""
        if mark == "," and self.decimals < len(after):
            return before + after, ""
        if mark == "." and self.decimals >= len(after):
            return before, after
        small = f"{before}.{after}".rstrip("0").rstrip(".")
        raise Refusal(
            "ambiguous-amount",
            f"{quoted(typed)} can be read two ways; do you mean {before}{after} or {small}?",
        )


def _is_raised(char: str) -> bool:
    """Such as the footnote mark of a pasted `50²`, which normalising would turn into 502."""
    return unicodedata.category(char) == "No"


def _marks_clash(match: re.Match[str]) -> bool:
    return match["point"] is not None and match["point"] == match["gap"]


FUN = Currency("FUN", decimals=2, name="Practice money")


def known_currencies() -> dict[str, Currency]:
    """`FUN`, and every ISO 4217 currency that has minor units. Gold and the like have none."""
    import iso4217  # It parses its table on import, and most commands never need it.

    found = (
        Currency(iso.code, iso.exponent, iso.currency_name)
        for iso in sorted(iso4217.Currency, key=lambda iso: iso.code)
        if iso.exponent is not None
    )
    return {currency.code: currency for currency in (FUN, *found)}


def scaled(amount_minor: int, factor: Fraction) -> int:
    """An exact multiple of a stake. Stakes that would leave a remainder are refused when bet."""
    result, remainder = divmod(amount_minor * factor.numerator, factor.denominator)
    if remainder:
        raise ArithmeticError(f"{factor} of {amount_minor} is not a whole amount")
    return result
