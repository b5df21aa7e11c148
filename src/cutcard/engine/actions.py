"""What a player can say at the table."""

import re
from dataclasses import dataclass
from typing import Self

from cutcard.rules.errors import Refusal, quoted


@dataclass(frozen=True, slots=True)
class Action:
    """A move, or the id of a bet placed after the deal with its seat and amount."""

    name: str
    seat: int | None = None
    amount: int | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        """From `hit` or `bust-bonus 1 500`."""
        match = re.fullmatch(r"(\S+)(?: (-?\d{1,30}) (-?\d{1,30}))?", " ".join(text.split()))
        if not match:
            raise Refusal(
                "no-such-action",
                f"{quoted(text)} is not an action; write one word, such as stand or insure-all, "
                "or a bet's id with its seat and a whole amount",
            )
        name = match[1].lower()
        return cls(name, int(match[2]), int(match[3])) if match[2] else cls(name)

    def __str__(self) -> str:
        return self.name if self.seat is None else f"{self.name} {self.seat} {self.amount}"
