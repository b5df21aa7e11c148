"""What fixes a test, and what a pupil sends back."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from cutcard.rules.game import Game

MOST_ROUNDS = 40  # Their answers fit in one request.
MOST_SECONDS = 120
LONGEST_SEED = 20
DRILLS = {
    "procedure": "Deal to a table of computer players, and rule on what they try.",
    "payouts": "Pay odd stakes against the clock.",
    "strategy": "Play a hand from the player's side. Those that you miss come back.",
}
USUAL_ROUNDS = {"procedure": 8, "payouts": 20, "strategy": 25}
USUAL_SECONDS = 15


class HandKind(StrEnum):
    """Of the strategy drill."""

    HARD = auto()
    SOFT = auto()
    PAIRS = auto()
    DRAWN = auto()
    MULTIPLIED = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    HandKind.HARD: "Hard totals",
    HandKind.SOFT: "Soft totals",
    HandKind.PAIRS: "Pairs",
    HandKind.DRAWN: "Three cards",
    HandKind.MULTIPLIED: "With a multiplier",
}


def kinds_in(game: Game) -> list[HandKind]:
    has = {
        HandKind.SOFT: "A" not in game.removed_ranks,
        HandKind.MULTIPLIED: game.multipliers and game.multipliers.possible_values,
    }
    return [kind for kind in HandKind if has.get(kind, True)]


class Test(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    drill: Literal["procedure", "payouts", "strategy"]
    seed: Annotated[str, Field(min_length=1, max_length=LONGEST_SEED)]
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    seconds: Annotated[int, Field(ge=0, le=MOST_SECONDS)] = USUAL_SECONDS  # 0 for no clock.
    kinds: frozenset[HandKind] = frozenset()  # None chosen is all of them.

    @property
    def is_timed(self) -> bool:
        return self.drill == "payouts" and self.seconds > 0

    def kinds_at(self, game: Game) -> list[HandKind]:
        return [kind for kind in kinds_in(game) if kind in self.kinds] or kinds_in(game)


class Answer(NamedTuple):
    """A list in JSON, since each request carries them all."""

    choice: Annotated[str, Field(max_length=40)]
    amount: Annotated[str, Field(max_length=40)] = ""  # As typed.
    ms: Annotated[int, Field(ge=0, le=10**9)] = 0  # That it took.
