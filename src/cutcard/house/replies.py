"""What the house tells a player. Money is in minor units."""

from dataclasses import dataclass

from cutcard.engine.view import View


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
class RoundReply(View):
    id: str
    game: str
    game_version: str
    step: int
    currency: str
    balance: int
    next_commitment: str
    shoe: ShoeReply
    voided: bool
