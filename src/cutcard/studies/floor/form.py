"""What a manager types, on the command line or in the lab, and what it means."""

import re
from fractions import Fraction
from typing import Literal

from pydantic import BaseModel, ConfigDict

from cutcard.rules.errors import CutcardError, quoted, suggestion
from cutcard.rules.game import MAIN, MOST_SEATS, Game
from cutcard.studies.floor import MOST_ROUNDS, USUAL_DAYS_A_MONTH, USUAL_HOURS_A_DAY
from cutcard.studies.floor.amounts import MOST, Mark, TwoWaysError, read_amount
from cutcard.studies.floor.table import Betting, FloorTable

_MOST_STAKE = 10**9
_MOST_PACE = 10_000
_MOST_EDGE = Fraction(1, 5)  # So that 0.5, typed for half a percent, is refused.
_PERIOD = re.compile(
    r"(?P<number>.*\d) ?(?P<unit>h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?|ks?)?|months?|years?"
    r"|r(?:ounds?)?)",
    re.IGNORECASE,
)


class FloorForm(BaseModel):
    """A blank is something not given."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    players: str
    rounds_per_hour: str
    stakes: dict[str, str]  # By bet.
    shares: dict[str, str] = {}
    limits: dict[str, str] = {}
    hours_per_day: str = ""
    days_per_month: str = ""
    drop_per_day: str = ""
    edge: str = ""
    result: str = ""
    over: str = ""
    date_order: Literal["", "day-first", "month-first"] = ""
    decimal_mark: Literal["", "point", "comma"] = ""

    def table(self, game: Game) -> FloorTable:
        players = _above_zero("the number of players", self.players, MOST_SEATS)
        if players % 1:
            raise CutcardError(f"the number of players is a whole one, not {quoted(self.players)}")
        if unknown := {*self.stakes, *self.shares, *self.limits} - {MAIN, *game.side_bets}:
            id = min(unknown)
            hint = suggestion(id, [MAIN, *game.side_bets])
            raise CutcardError(f"{game.name} has no bet {quoted(id)}; {hint}")
        every = {id: self._betting(game, id, players) for id in (MAIN, *game.side_bets)}
        hours = self.hours_per_day or str(USUAL_HOURS_A_DAY)
        days, drop = self.days_per_month or str(USUAL_DAYS_A_MONTH), self.drop_per_day
        return FloorTable(
            game,
            int(players),
            {id: betting for id, betting in every.items() if betting},
            float(_above_zero("the number of rounds an hour", self.rounds_per_hour, _MOST_PACE)),
            float(_above_zero("the number of hours a day", hours, 24)),
            float(_above_zero("the number of days a month", days, 31)),
            float(_above_zero("the drop", drop, MOST)) if drop else None,
            _edge(self.edge) if self.edge else None,
        )

    def typed_result(self, table: FloorTable) -> tuple[float, int] | None:
        """The house's win, and the rounds that it took."""
        if not (self.result or self.over):
            return None
        if not self.result:
            raise CutcardError("a length of play needs the result of it, with a minus for a loss")
        if not (period := _PERIOD.fullmatch(self.over)):
            given = f", not {quoted(self.over)}" if self.over else ""
            raise CutcardError(
                f'say what the result was over, as "40 hours", "30 days" or "5000 rounds"{given}'
            )
        each = {name[0]: rounds for name, rounds in table.periods.items()}
        # A table that is shut for part of a month is shut for that part of a week.
        each |= {"r": 1, "w": 7 * min(each["d"], each["m"] / 30), "y": 12 * each["m"]}
        times = _above_zero("the length of play", period["number"], MOST_ROUNDS)
        rounds = round(times * each[period["unit"][0].lower()])
        if not 1 <= rounds <= MOST_ROUNDS:
            raise CutcardError(f"a result is over 1 to {MOST_ROUNDS:,} rounds, not {rounds:,}")
        return float(_number("the result", self.result)), rounds

    def _betting(self, game: Game, id: str, players: Fraction) -> Betting | None:
        name = "the main bet" if id == MAIN else game.bet_name(id)
        stake, share, limit = (each.get(id, "") for each in (self.stakes, self.shares, self.limits))
        if not stake and (id == MAIN or share or limit):
            raise CutcardError(f"{name} needs a stake")
        if not stake or (id != MAIN and not _number(f"the stake on {name}", stake)):
            return None
        seats = players * _share(f"the share who make {name}", share or "1")
        if id == MAIN and seats != players:
            raise CutcardError("every player makes the main bet; give fewer players, not a share")
        betting = Betting(
            _above_zero(f"the stake on {name}", stake, _MOST_STAKE),
            seats,
            _above_zero(f"the limit on {name}", limit, MOST) if limit else None,
        )
        return betting if seats else None


def _number(what: str, text: str, mark: Mark | None = None) -> Fraction:
    if not text:
        raise CutcardError(f"{what} is missing")
    try:
        return read_amount(text, mark)
    except TwoWaysError as error:
        raise CutcardError(f"{what}, {quoted(text)}, {error}; write it as one of those") from None
    except CutcardError as error:
        raise CutcardError(f"{what}, {quoted(text)}, {error}") from None


def _above_zero(what: str, text: str, most: int) -> Fraction:
    if not 0 < (number := _number(what, text)) <= most:
        raise CutcardError(f"{what} must be above 0 and at most {most:,}, not {quoted(text)}")
    return number


def _ratio(what: str, text: str) -> Fraction:
    """Such as 0.4, 40% or 2/5. None of these has thousands, so either mark is for decimals."""
    top, _, bottom = text.removesuffix("%").replace(",", ".").partition("/")
    whole = _number(what, bottom or "1", ".") * (100 if text.endswith("%") else 1)
    if not whole:
        raise CutcardError(f"{what}, {quoted(text)}, divides by 0")
    return _number(what, top, ".") / whole


def _share(what: str, text: str) -> Fraction:
    if not 0 <= (share := _ratio(what, text)) <= 1:
        raise CutcardError(f"{what} is from 0 to 1, such as 0.4, 40% or 2/5, not {quoted(text)}")
    return share


def _edge(text: str) -> float:
    if abs(edge := _ratio("the edge", text)) >= _MOST_EDGE:
        raise CutcardError(
            f"the edge must be under {float(_MOST_EDGE):.0%}, such as 1.5% or 0.015, "
            f"not {quoted(text)}"
        )
    return float(edge)
