"""What the house tells a player. Money is in minor units."""

from dataclasses import dataclass

import orjson

from cutcard.engine.view import View
from cutcard.house.tables.shown import Shown


@dataclass(frozen=True)
class Guest:
    token: str
    currency: str
    balance: int


@dataclass(frozen=True)
class Me:
    currency: str
    balance: int
    open_rounds: list[str]
    next_commitment: str


@dataclass(frozen=True)
class WalletReply:
    currency: str
    decimals: int
    balance: int


@dataclass(frozen=True)
class ShoeReply:
    commitment: str
    client_seed: str
    server_seed: str | None  # Once the shoe is retired, and no card will come from it again.
    rounds_before: int
    size: int
    cut_card: int
    cards_dealt: int  # Up to this step of this round.


@dataclass(frozen=True)
class Standing:
    """What the house adds to the view of a round."""

    id: str
    game: str
    game_version: str
    step: int
    currency: str
    balance: int
    next_commitment: str
    shoe: ShoeReply
    voided: bool


@dataclass(frozen=True)
class RoundReply(Standing, View):
    pass


@dataclass(frozen=True, slots=True)
class Report:
    """A `RoundReply` in its two parts."""

    shown: Shown
    standing: Standing

    def as_reply(self) -> RoundReply:
        return RoundReply(**vars(self.shown.view), **vars(self.standing))

    def as_json(self) -> bytes:
        """The two objects as one, since the view has been written already."""
        return b"%b,%b" % (self.shown.json[:-1].encode(), orjson.dumps(self.standing)[1:])
