"""The Golden Chips that a player holds, and what a round does with one."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, literal_column, or_, select, update

from cutcard.engine.bets import Bet
from cutcard.house.money import ledger, wallets
from cutcard.house.money.ledger import Kind, Transfer, Wallet
from cutcard.house.players import player_store
from cutcard.house.storage.schema import chip_grants, now
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN

# Spelled as the index of held chips is, or the database would not see that it applies.
_HELD = chip_grants.c.held > literal_column("0")


@dataclass(frozen=True, slots=True)
class GoldenChips:
    """What is left of one grant."""

    id: int
    currency: str
    value: int
    count: int
    games: list[str]
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class ChipBet:
    grant_id: int
    bet: Bet


def unspent() -> ColumnElement[bool]:
    return _HELD & ~_lapsed()


def held_by(db: Connection, player_id: int) -> list[GoldenChips]:
    """Those that expire soonest come first."""
    usable = select(chip_grants).filter_by(player_id=player_id).where(unspent())
    rows = db.execute(usable.order_by(chip_grants.c.expires_at, chip_grants.c.id))
    return [
        GoldenChips(row.id, row.currency, row.value_minor, row.held, row.games, row.expires_at)
        for row in rows
    ]


def check(db: Connection, wallet: Wallet, game_id: str, staked: ChipBet) -> None:
    held = (chips for chips in held_by(db, wallet.player_id) if chips.id == staked.grant_id)
    chips = next(held, None)
    if chips is None:
        raise Refusal("no-golden-chip", "that Golden Chip has been used, or is no longer valid")
    if chips.currency != wallet.currency or game_id not in chips.games:
        raise Refusal("bad-golden-chip", "that Golden Chip is for another game or currency")
    if (staked.bet.bet, staked.bet.amount) != (MAIN, chips.value):
        sentence = "that Golden Chip is staked whole, as a main bet of {value}"
        raise Refusal("bad-golden-chip", sentence, value=chips.value)


def spend(db: Connection, grant_id: int) -> None:
    _count(db, grant_id, -1)


def give_back(db: Connection, grant_id: int) -> None:
    """After a push. If the grant was revoked or ran out meanwhile, the chip lapses with it."""
    _count(db, grant_id, +1)
    sweep(db, chip_grants.c.id == grant_id)


def sweep(db: Connection, *only: ColumnElement[bool]) -> None:
    """Books the chips of revoked and expired grants back to the house."""
    for grant in db.execute(select(chip_grants).where(_HELD, _lapsed(), *only)).all():
        _lapse(db, grant)


def _lapsed() -> ColumnElement[bool]:
    return or_(chip_grants.c.revoked_at.is_not(None), chip_grants.c.expires_at <= now())


def _count(db: Connection, grant_id: int, change: int) -> None:
    db.execute(update(chip_grants).filter_by(id=grant_id).values(held=chip_grants.c.held + change))


def _lapse(db: Connection, grant: Any) -> None:
    wallet = wallets.opened(db, player_store.find(db, grant.player_id), grant.currency)
    ledger.post(db, wallet, [Transfer(Kind.CHIP_LAPSE, grant.held * grant.value_minor)])
    gone = {"held": 0, "lapsed": grant.lapsed + grant.held}
    db.execute(update(chip_grants).filter_by(id=grant.id).values(gone))
