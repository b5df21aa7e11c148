"""What each bet of a version returns, kept because solving it can take minutes."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from cutcard.house.office.result_cache import Shelf
from cutcard.house.storage.schema import version_returns


@dataclass(frozen=True, slots=True)
class BetReturn:
    rtp: float
    rtp_error: float = 0.0  # One standard error, and 0 for an exact figure.


@dataclass(frozen=True, slots=True)
class Returns:
    bets: dict[str, BetReturn]
    warnings: list[str]


RETURNS = TypeAdapter(Returns)
SHELF = Shelf(version_returns.c.returns, RETURNS)
