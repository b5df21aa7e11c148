"""What happens at the table. An event holds only what everyone there can see.

Events are stored and sent as they stand, so their names are part of the API. Money is in minor
units. `hand` counts a seat's hands from 0, in the order of play.
"""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from cutcard.engine.bets import ALONE, PlayerNumber
from cutcard.rules.cards import Card
from cutcard.rules.multipliers import Reveal
from cutcard.rules.reasons import Reason as Reason


class Ending(StrEnum):
    STOOD = "stood"
    BUST = "bust"
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    LINE = "line"  # One of the rule file's own, which ends the hand at once.
    SURRENDERED = "surrendered"
    RESCUED = "rescued"


@dataclass(frozen=True)
class Count:
    """What a hand's cards come to."""

    total: int
    soft: bool
    multiplier: Decimal | None = None
    multiplier_cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class ChipResult:
    """What became of a Golden Chip."""

    value: int
    won: int  # The part of the cash returned that the chip earned.
    kept: bool


@dataclass(frozen=True)
class Staked:
    """Money goes down: a new bet, or the cash of a double or a split."""

    seat: int | None
    bet: str
    amount: int
    hand: int | None = None
    type: Literal["staked"] = "staked"
    golden_chip: int | None = None  # The value of a chip staked instead; `amount` is then 0.
    player: PlayerNumber = ALONE


@dataclass(frozen=True)
class FreeStaked:
    """The house puts one free stake on a hand. It can win `amount`, and is never money staked."""

    seat: int
    hand: int
    amount: int
    type: Literal["free-staked"] = "free-staked"


@dataclass(frozen=True)
class MultipliersRevealed:
    name: str | None
    cards: Reveal
    type: Literal["multipliers-revealed"] = "multipliers-revealed"


@dataclass(frozen=True)
class CardDealt:
    seat: int
    hand: int
    card: Card
    count: Count
    doubled: bool
    type: Literal["card-dealt"] = "card-dealt"


@dataclass(frozen=True)
class DealerCardDealt:
    card: Card
    count: Count
    type: Literal["dealer-card-dealt"] = "dealer-card-dealt"


@dataclass(frozen=True)
class HoleCardDealt:
    type: Literal["hole-card-dealt"] = "hole-card-dealt"


@dataclass(frozen=True)
class SurrenderOffered:
    """Early: before insurance and the peek."""

    seat: int
    type: Literal["surrender-offered"] = "surrender-offered"


@dataclass(frozen=True)
class InsuranceOffered:
    seat: int
    amount: int
    type: Literal["insurance-offered"] = "insurance-offered"


@dataclass(frozen=True)
class Peeked:
    type: Literal["peeked"] = "peeked"


@dataclass(frozen=True)
class DecisionAsked:
    seat: int
    hand: int
    type: Literal["decision-asked"] = "decision-asked"


@dataclass(frozen=True)
class HandSplit:
    """The hand's second card becomes a new hand, next in the order of play."""

    seat: int
    hand: int
    counts: tuple[Count, Count]
    type: Literal["hand-split"] = "hand-split"


@dataclass(frozen=True)
class HandEnded:
    seat: int
    hand: int
    ending: Ending
    type: Literal["hand-ended"] = "hand-ended"


@dataclass(frozen=True)
class CardsGathered:
    """A settled seat's cards are laid sideways, to show that it may still bet on the dealer."""

    seat: int
    type: Literal["cards-gathered"] = "cards-gathered"


@dataclass(frozen=True)
class LastCall:
    call: str
    type: Literal["last-call"] = "last-call"


@dataclass(frozen=True)
class HoleCardShown:
    card: Card
    count: Count
    type: Literal["hole-card-shown"] = "hole-card-shown"


@dataclass(frozen=True)
class DealerEnded:
    ending: Ending
    type: Literal["dealer-ended"] = "dealer-ended"


@dataclass(frozen=True)
class Settled:
    seat: int | None
    bet: str
    hand: int | None
    stake: int
    returned: int  # The stake included.
    reason: Reason
    why: str  # The reason in a few words, for a person.
    line: str | None = None
    multiplier: Decimal | None = None
    type: Literal["settled"] = "settled"
    golden_chip: ChipResult | None = None  # `stake` and `returned` are cash, and leave it out.
    player: PlayerNumber = ALONE


Event = (
    Staked
    | FreeStaked
    | MultipliersRevealed
    | CardDealt
    | DealerCardDealt
    | HoleCardDealt
    | SurrenderOffered
    | InsuranceOffered
    | Peeked
    | DecisionAsked
    | HandSplit
    | HandEnded
    | CardsGathered
    | LastCall
    | HoleCardShown
    | DealerEnded
    | Settled
)
