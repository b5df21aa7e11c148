"""A player has a wallet in each currency. It is opened, with play money in it, on first use."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from cutcard.house.money import ledger
from cutcard.house.money.ledger import Kind, Transfer, Wallet
from cutcard.house.players.player_store import Player
from cutcard.house.storage.schema import currencies
from cutcard.rules.errors import Refusal
from cutcard.rules.limits import MAX_LIMIT_MINOR
from cutcard.rules.money import FUN, Currency

OPENING_BALANCE_MINOR = 100_000  # At a scale of 1.


@dataclass(frozen=True, slots=True)
class PlayMoney:
    opening_minor: int = OPENING_BALANCE_MINOR

    @property
    def most_deposit_minor(self) -> int:
        return 100 * self.opening_minor


def play_money(db: Connection, currency: str) -> PlayMoney:
    """It is scaled as the limits are, so that a new player can afford them."""
    if currency == FUN.code:
        return PlayMoney()
    scale = db.execute(select(currencies.c.scale).filter_by(code=currency)).scalar_one()
    return PlayMoney(min(OPENING_BALANCE_MINOR * scale, MAX_LIMIT_MINOR))


def opened(db: Connection, player: Player, currency: str) -> Wallet:
    if wallet := ledger.wallets_of(db, player.id).get(currency):
        return wallet
    wallet = ledger.open_wallet(db, player.id, currency, player.mode)
    return ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, play_money(db, currency).opening_minor)])


def deposit(db: Connection, player: Player, currency: Currency, amount_minor: int) -> None:
    most = play_money(db, currency.code).most_deposit_minor
    if not 0 < amount_minor <= most:
        refusal = Refusal("bad-deposit", "a deposit is from {min} to {max}", min=1, max=most)
        raise refusal.written_by(currency.write)
    ledger.post(db, opened(db, player, currency.code), [Transfer(Kind.DEPOSIT, amount_minor)])


def balance(db: Connection, player_id: int, currency: str) -> int:
    """Looking opens nothing."""
    wallet = ledger.wallets_of(db, player_id).get(currency)
    return wallet.balance_minor if wallet else play_money(db, currency).opening_minor
