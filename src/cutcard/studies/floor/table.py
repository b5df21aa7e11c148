"""A table on the floor, as its manager describes it. Money is in the stakes' own unit."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from cutcard.rules.errors import CutcardError, counted
from cutcard.rules.game import MAIN, Game
from cutcard.studies.floor import USUAL_DAYS_A_MONTH, USUAL_HOURS_A_DAY


@dataclass(frozen=True)
class Betting:
    """How one bet is made."""

    stake: Fraction
    seats: Fraction  # That make it. 2.4 is two in every round, and a third in 40% of rounds.
    limit: Fraction | None = None  # The most that it pays the whole table in a round.

    @property
    def most_seats(self) -> int:
        return ceil(self.seats)

    @property
    def seat_chances(self) -> dict[int, Fraction]:
        whole, part = divmod(self.seats, 1)
        return {whole: 1 - part, whole + 1: part}


@dataclass(frozen=True)
class FloorTable:
    game: Game
    players: int  # With one seat each.
    bets: dict[str, Betting]  # The main bet is first.
    rounds_an_hour: float
    hours_a_day: float = USUAL_HOURS_A_DAY
    days_a_month: float = USUAL_DAYS_A_MONTH
    drop_a_day: float | None = None
    edge: float | None = None  # Of the main bet, in place of the one that is worked out.

    def __post_init__(self) -> None:
        game = self.game
        if self.players > game.seats:
            raise CutcardError(
                f"{game.name} has {counted(game.seats, 'seat')}, so it cannot take "
                f"{self.players} players; give fewer, or change its rule seats"
            )
        for id, bet in game.after_deal_bets.items():
            times = bet.after_deal and bet.after_deal.max_times_main_bet
            if times and id in self.bets and self.bets[id].stake > times * self.bets[MAIN].stake:
                most = "the main bet" if times == 1 else f"{times} times the main bet"
                raise CutcardError(f"{bet.name} cannot be more than {most}; give it a lower stake")

    @property
    def periods(self) -> dict[str, float]:
        """The rounds in each."""
        day = self.rounds_an_hour * self.hours_a_day
        return {"hour": self.rounds_an_hour, "day": day, "month": day * self.days_a_month}
