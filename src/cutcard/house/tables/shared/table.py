"""A shared table as one transaction has it: read whole, changed in memory, and then saved."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from cutcard.house.money.booking import Bettor
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.seats import Dealt
from cutcard.house.tables.shared.clock import Time
from cutcard.house.tables.shoes import Shoe
from cutcard.rules.game import MAIN


class TablePhase(StrEnum):
    BETTING = "betting"
    PLAYING = "playing"
    PAUSED = "paused"
    CLOSED = "closed"


@dataclass
class Sitter:
    """A player who has sat at the table. Without seats, they have gone."""

    bettor: Bettor
    name: str
    client_seed: str = ""
    seats: dict[int, int] = field(default_factory=dict)  # With the rounds that each has sat out.
    wager: Wager | None = None
    refused: str | None = None
    refused_code: str | None = None
    leaving: bool = False
    due_ms: int | None = None
    last_round_id: str | None = None
    blocked: bool = False
    stored: dict[str, object] | None = None  # Its row, to tell whether it has changed.

    @property
    def player_id(self) -> int:
        return self.bettor.wallet.player_id

    @property
    def number(self) -> int:
        return self.bettor.number

    @property
    def is_going(self) -> bool:
        return self.leaving or self.blocked

    def unseat(self) -> None:
        self.seats, self.wager, self.leaving = {}, None, False

    def give_up(self, seat: int) -> None:
        """With the bets on it. Any others stand, if a main bet is among them."""
        del self.seats[seat]
        bets, chip, version = self.wager or Wager(())
        kept = [bet for bet in bets if bet.seat != seat]
        wager = Wager(kept, chip if chip and chip.bet in kept else None, version)
        self.wager = wager if any(bet.bet == MAIN for bet in kept) else None


@dataclass
class SharedTable:
    id: int
    link: str
    game_id: str
    currency: str
    name: str | None  # A standing table has a name, and any other an opener.
    opened_by: int | None
    created_at: datetime
    bet_seconds: int
    decision_seconds: int
    next_server_seed: bytes
    version: int
    bets_due_ms: int | None
    lag_ms: int
    paused: bool
    closing: bool
    closed_at: datetime | None
    time: Time
    sitters: list[Sitter]
    dealt: Dealt | None  # Its latest round.
    is_round_changed: bool = False
    stored: dict[str, object] | None = None

    @property
    def seated(self) -> list[Sitter]:
        return [sitter for sitter in self.sitters if sitter.seats]

    @property
    def in_play(self) -> Dealt | None:
        return self.dealt if self.dealt and not self.dealt.round.finished else None

    @property
    def shoe(self) -> Shoe | None:
        """The one in use."""
        return self.dealt.shoe if self.dealt and not self.dealt.shoe.retired else None

    @property
    def phase(self) -> TablePhase:
        if self.closed_at:
            return TablePhase.CLOSED
        if self.paused:
            return TablePhase.PAUSED
        return TablePhase.PLAYING if self.in_play else TablePhase.BETTING

    @property
    def due_ms(self) -> int | None:
        """The soonest of its clocks."""
        clocks = self.bets_due_ms, *(sitter.due_ms for sitter in self.sitters)
        return min((due for due in clocks if due is not None), default=None)

    def is_past(self, due_ms: int | None) -> bool:
        return due_ms is not None and due_ms <= self.time.ms

    def numbered(self, number: int) -> Sitter:
        return next(sitter for sitter in self.sitters if sitter.number == number)

    def has_hands(self, sitter: Sitter) -> bool:
        return bool(self.in_play and self.in_play.round.id == sitter.last_round_id)

    def show(self, dealt: Dealt) -> None:
        self.dealt, self.is_round_changed = dealt, True
