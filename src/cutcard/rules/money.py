"""Money is an integer count of a currency's minor units, and is never rounded."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Currency:
    code: str
    decimals: int

    def figure(self, amount_minor: int) -> str:
        """123450 as `1,234.50`."""
        major, minor = divmod(abs(amount_minor), 10**self.decimals)
        sign = "-" if amount_minor < 0 else ""
        return f"{sign}{major:,}.{minor:0{self.decimals}}" if self.decimals else f"{sign}{major:,}"

    def write(self, amount_minor: int) -> str:
        return f"{self.figure(amount_minor)} {self.code}"


FUN = Currency("FUN", decimals=2)


def scaled(amount_minor: int, factor: Fraction) -> int:
    """An exact multiple of a stake. Stakes that would leave a remainder are refused when bet."""
    result, remainder = divmod(amount_minor * factor.numerator, factor.denominator)
    if remainder:
        raise ArithmeticError(f"{factor} of {amount_minor} is not a whole amount")
    return result
