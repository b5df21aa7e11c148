"""What a design answers: plain numbers and text, which outlast the types that work them out."""

from dataclasses import dataclass
from typing import NamedTuple


class Estimate(NamedTuple):
    value: float
    error: float  # One standard error; 0 for an exact figure.


@dataclass(frozen=True)
class MainReturn:
    edge: Estimate  # A share of the opening bet.
    rtp: Estimate  # A share of all that is staked, doubles and splits too.
    volatility: float  # The standard deviation of a round, in opening bets.
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class PayTable:
    name: str
    odds: dict[str, str]  # By line, such as "25 to 1", "push" or "lose".
    chances: dict[str, float]  # That each line is the one paid.
    decks: int  # That it was priced on.
    edge: float
    hit_rate: float
    volatility: float
    top_prize: str
    warnings: tuple[str, ...]
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Counted:
    """What a counter gets with the cut card at one place."""

    penetration: float
    trigger: int | None  # None if no count is worth betting at.
    bets_made: Estimate  # As a share of all rounds.
    win_per_100_rounds: Estimate  # In stakes.


@dataclass(frozen=True)
class CountReport:
    effects_of_removal: dict[str, float]
    tags: dict[str, float]
    correlation: float | None
    upcards: tuple[str, ...]  # That the counter picks, for a bet placed after the deal.
    penetrations: tuple[Counted, ...]
    verdict: str
    assumptions: tuple[str, ...] = ()
