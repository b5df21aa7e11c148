"""A round's proof: all that it takes to deal and settle the round again, with no server.

Players keep these files, so a format never changes; a later release may add keys. Format 2 is that
of a shared round, whose bets and actions name their players.
"""

import json
from collections.abc import Iterable
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt, ValidationError

from cutcard.engine.bets import ALONE, IF_ANY, Bet
from cutcard.engine.events import Event, Settled
from cutcard.engine.view import View
from cutcard.fairness.replay import cards_drawn
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.game import USUAL_SEATS, Game

PRIVATE_FORMAT: Final = 1
SHARED_FORMAT: Final = 2
UNSEEN = "??"

Hex = Annotated[
    str,
    Field(pattern="^[0-9a-f]{64}$"),
    BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text),
]
_Cards = Annotated[str, Field(description=f"In the order drawn; {UNSEEN} was never turned up.")]
_Player = Annotated[StrictInt, Field(ge=0), IF_ANY]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class PinnedRules(_Part):
    version: Hex
    file_name: str
    source: str


class DrawnKind(_Part):
    cards: StrictInt
    times: str | None
    weight: StrictInt


class DrawnTimes(_Part):
    times: str
    weight: StrictInt


class Draws(_Part):
    """What the rules say of the shuffle, for a verifier that reads no TOML."""

    decks: StrictInt
    kinds: list[DrawnKind]
    mix: list[DrawnTimes]
    removed_ranks: str = ""
    seats: StrictInt = USUAL_SEATS

    @classmethod
    def of(cls, game: Game) -> Self:
        kinds = game.multipliers.drawn_rounds if game.multipliers else ()
        mix = game.multipliers.mix if game.multipliers else ()
        return cls(
            decks=game.decks,
            removed_ranks=game.removed_ranks,
            seats=game.seats,
            kinds=[
                DrawnKind(cards=k.cards, times=str(k.times) if k.times else None, weight=k.weight)
                for k in kinds
            ],
            mix=[DrawnTimes(times=str(entry.times), weight=entry.weight) for entry in mix],
        )


class OpeningBet(_Part):
    bet: str
    amount: StrictInt
    seat: StrictInt | None = None
    player: _Player = ALONE

    @property
    def placed(self) -> Bet:
        return Bet(self.bet, self.amount, self.seat, self.player)


class Play(_Part):
    id: str
    bets: Annotated[list[OpeningBet], Field(max_length=200)]
    actions: Annotated[list[str], Field(max_length=500)]
    cards: _Cards


class Payment(_Part):
    """In cash, as a `settled` event has it."""

    seat: StrictInt | None = None
    bet: str
    hand: StrictInt | None = None
    stake: StrictInt
    returned: StrictInt
    reason: str
    player: _Player = ALONE


class ProofCurrency(_Part):
    code: str
    decimals: Annotated[StrictInt, Field(ge=0, le=18)]


class Proof(Play):
    cutcard_proof: Annotated[Literal[1, 2], Field(description="The format of this file.")]
    engine_version: StrictInt
    shuffle_version: StrictInt
    commitment: Hex
    server_seed: Hex
    client_seed: str
    currency: ProofCurrency
    golden_chip_seat: StrictInt | None = None
    golden_chip_seats: Annotated[list[StrictInt], IF_ANY] = []  # In its place, in format 2.
    voided: bool
    reveal: str
    settlement: list[Payment]
    staked: StrictInt
    returned: StrictInt
    draws: Draws
    earlier_rounds: Annotated[
        list[Play],
        Field(max_length=200, description="Of the same shoe: they fix where this one starts."),
    ]
    rules: PinnedRules

    @property
    def chip_seats(self) -> list[int]:
        return [seat for seat in (self.golden_chip_seat, *self.golden_chip_seats) if seat]

    def as_text(self) -> str:
        """In ASCII, so that no editor's choice of encoding can change a seed."""
        return json.dumps({"cutcard_proof": None} | self.model_dump(), indent=2) + "\n"


def cards_of(events: Iterable[Event]) -> str:
    return " ".join(card or UNSEEN for card in cards_drawn(events))


def outcome_of(view: View) -> dict[str, Any]:
    """The keys of a proof that follow from its others."""
    settled = (event for event in view.events if isinstance(event, Settled))
    return {
        "cards": cards_of(view.events),
        "reveal": " ".join(map(str, view.reveal)),
        "settlement": [
            Payment.model_validate(e, from_attributes=True).model_dump() for e in settled
        ],
        "staked": view.staked,
        "returned": view.returned,
    }


def read_proof(fields: object) -> Proof:
    if not isinstance(fields, dict) or "cutcard_proof" not in fields:
        if isinstance(fields, dict) and isinstance(refusal := fields.get("detail"), str):
            raise CutcardError(f"this is the server's refusal, not a proof: {refusal[:200]}")
        raise CutcardError("this is not a proof; download one from Fairness in the table's menu")
    if isinstance(format_used := fields["cutcard_proof"], int) and format_used > SHARED_FORMAT:
        raise CutcardError(f"this proof is in format {quoted(format_used)}; upgrade cutcard")
    try:
        return Proof.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        is_hex = first["type"] == "string_pattern_mismatch"
        why = "it must be 64 hexadecimal digits" if is_hex else first["msg"].lower()
        raise CutcardError(f"{'.'.join(map(str, first['loc']))}: {why}") from None
