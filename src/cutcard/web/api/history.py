"""A player's past rounds and present sitting, and the limits that they set themselves."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from cutcard.house.house import House
from cutcard.house.mistakes import Mistakes
from cutcard.house.money import loss_limits, sittings
from cutcard.house.money.loss_limits import MAX_LOSS_LIMIT_MINOR, LossLimit
from cutcard.house.money.sittings import Reminder, Sitting
from cutcard.house.players import history
from cutcard.house.players.history import History
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN, Currency
from cutcard.web.api.bodies import Body, Line, Seen, Word
from cutcard.web.identity import Player, TheHouse

router = APIRouter()


class ReminderBody(Body):
    minutes: Annotated[int, Field(ge=1, le=24 * 60)] | None


class LossLimitBody(Body):
    amount: Annotated[int | None, Field(description="In minor units.")] = None
    typed: Annotated[
        Line | None, Field(description="In place of `amount`, as a person writes it: `1,250.50`.")
    ] = None
    currency: Word = FUN.code

    def amount_in(self, currency: Currency) -> int:
        if (self.amount is None) == (self.typed is None):
            raise Refusal("bad-request", "send either amount or typed")
        try:
            amount = currency.read(self.typed or "") if self.amount is None else self.amount
            if not 0 < amount <= MAX_LOSS_LIMIT_MINOR:
                least, most = currency.write(1), currency.write(MAX_LOSS_LIMIT_MINOR)
                raise Refusal("bad-amount", f"a loss limit is from {least} to {most}")
        except Refusal as refusal:
            field = "typed" if self.amount is None else "amount"
            raise Mistakes(refusal.code, {field: str(refusal)}) from None
        return amount


@router.get("/rounds")
def list_rounds(
    house: TheHouse,
    player: Player,
    currency: Word = FUN.code,
    before: Word | None = None,
    count: Annotated[int, Query(ge=1, le=100)] = 20,
) -> History:
    """The player's finished rounds, newest first. For older ones, pass `next` as `before`."""
    code = house.currency(player, currency).code
    with house.database.reading() as db:
        return history.page(db, house.catalogue, player, code, before, count)


@router.get("/sitting")
def get_sitting(house: TheHouse, player: Player, currency: Word = FUN.code) -> Sitting:
    """The time played and the net result since the player's last break, at every table."""
    code = house.currency(player, currency).code
    with house.database.reading() as db:
        return sittings.find(db, player, code)


@router.put("/reminder")
def set_reminder(
    house: TheHouse, player: Player, body: ReminderBody, seen: Seen = None
) -> Reminder:
    """How often the table is to show the sitting's time and result; null for never."""
    with house.database.writing(player) as db:
        return sittings.set_reminder(db, player, body.minutes, seen)


@router.get("/loss-limit")
def get_loss_limit(
    house: TheHouse,
    player: Player,
    currency: Word = FUN.code,
    stake: Annotated[int, Query(ge=1, le=MAX_LOSS_LIMIT_MINOR)] = 1,
) -> LossLimit:
    """The most that the player can lose in any 24 hours, what is left, and when `stake` fits."""
    code = house.currency(player, currency).code
    with house.database.reading() as db:
        return loss_limits.find(db, player, code, stake)


@router.put("/loss-limit")
def set_loss_limit(
    house: TheHouse, player: Player, body: LossLimitBody, seen: Seen = None
) -> LossLimit:
    """A lower limit holds at once. Once it has been played under, a higher one waits 24 hours."""
    currency = house.currency(player, body.currency)
    return _change_limit(house, player, currency, body.amount_in(currency), seen)


@router.delete("/loss-limit")
def remove_loss_limit(
    house: TheHouse, player: Player, currency: Word = FUN.code, seen: Seen = None
) -> LossLimit:
    """It waits as a higher limit does."""
    return _change_limit(house, player, house.currency(player, currency), None, seen)


def _change_limit(
    house: House, player: int, currency: Currency, amount: int | None, seen: str | None
) -> LossLimit:
    with house.database.writing(player) as db:
        loss_limits.change(db, player, currency.code, amount, seen)
        return loss_limits.find(db, player, currency.code)
