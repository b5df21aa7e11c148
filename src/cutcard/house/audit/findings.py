"""What an audit has looked at, and what it found wrong."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

# Of each kind. The rest are only counted, so that a ruined database takes no more memory.
MOST_NAMED = 100

Check = Literal[
    "database",
    "ledger",
    "balance",
    "golden-chips",
    "rules",
    "shoe",
    "round",
    "entries",
    "takings",
    "feed",
]


@dataclass(frozen=True, slots=True)
class Problem:
    check: Check
    subject: str
    detail: str


@dataclass
class Findings:
    accounts: int = 0
    transfers: int = 0
    shoes: int = 0
    rounds: int = 0
    open_rounds: int = 0
    older_engine_rounds: int = 0  # Their cards and entries hold, but today's engine differs.
    problems: list[Problem] = field(default_factory=list)
    counts: Counter[Check] = field(default_factory=Counter)

    @property
    def ok(self) -> bool:
        return not self.problems

    def add(self, check: Check, subject: str, detail: str) -> None:
        self.counts[check] += 1
        if self.counts[check] <= MOST_NAMED:
            self.problems.append(Problem(check, subject, detail))
