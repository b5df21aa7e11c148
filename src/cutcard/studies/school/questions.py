"""What a drill is made of. Only a `Question` and events go to the pupil before they answer."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from cutcard.engine import events as happened
from cutcard.engine.events import Event
from cutcard.engine.state import Round
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import Rule

# The felt would put these to the viewer, as if they were a player.
TO_A_PLAYER = (happened.SurrenderOffered, happened.InsuranceOffered, happened.LastCall)
_NOT_LAID = (*TO_A_PLAYER, happened.Peeked, happened.CardsGathered, happened.Settled)


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: str
    key: str
    amount: Literal["none", "optional", "needed"] = "none"


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    choices: tuple[Choice, ...]
    detail: str = ""
    _: KW_ONLY
    bet: str | None = None  # These three say what on the felt is meant.
    seat: int | None = None
    hand: int | None = None
    offered: int | None = None  # Chips that a player is putting on that spot.


class Reply(NamedTuple):
    choice: Choice
    amount: int | None = None


TOO_SLOW = Choice("too-slow", "No answer in time", "")


class Cost(NamedTuple):
    house: int  # Below 0, it is the players who would have paid.
    words: str


@dataclass(frozen=True, slots=True)
class Correction:
    right: str  # What should have been done.
    why: str
    rules: Sequence[Rule]
    cost: Cost


Marker = Callable[[Reply], Correction | None]


@dataclass(frozen=True, slots=True)
class Step:
    events: tuple[Event, ...]  # To show first.
    question: Question
    skill: str
    correct: Marker


@dataclass(frozen=True, slots=True)
class Exercise:
    """One round on the felt."""

    steps: Sequence[Step]
    closing: tuple[Event, ...] = ()  # To show after the last answer.


def cards_and_chips(round: Round) -> tuple[Event, ...]:
    """What lies on the felt, with nothing asked and nothing settled."""
    return tuple(event for event in round.events if not isinstance(event, _NOT_LAID))


def cost_of(house_minor: int, otherwise: str) -> Cost:
    amount = FUN.figure(abs(house_minor))
    if house_minor > 0:
        return Cost(house_minor, f"It would have cost the house {amount}.")
    if house_minor < 0:
        return Cost(house_minor, f"The house would have owed the players {amount} more.")
    return Cost(0, otherwise)


def cost_of_lost_bets(won_minor: int, otherwise: str) -> Cost:
    """Nothing is owed on a bet that was never made, even if it would have won."""
    if won_minor > 0:
        return Cost(0, f"The players would have missed {FUN.figure(won_minor)} of winnings.")
    return cost_of(-won_minor, otherwise)


def open_to_dispute(round: Round) -> str:
    staked = FUN.figure(sum(bet.amount for bet in round.bets))
    return f"No money moves by it, but {staked} of bets could be disputed."
