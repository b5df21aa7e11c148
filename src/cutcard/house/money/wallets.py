"""A player has a wallet in each currency. It is opened on first use, with any gift in it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from cutcard.house.money import ledger
from cutcard.house.money.ledger import Kind, Mode, Transfer, Wallet
from cutcard.house.players import player_store
from cutcard.house.players.player_store import Player
from cutcard.house.storage.schema import currencies
from cutcard.rules.errors import Refusal
from cutcard.rules.limits import MAX_LIMIT_MINOR
from cutcard.rules.money import FUN, Currency
from cutcard.rules.odds import MAX_ODDS

OPENING_BALANCE_MINOR = 100_000  # At a scale of 1.
# The most that is paid into a wallet from outside, or taken out at once. It covers any one win,
# which is a stake at the longest odds that a rule file can give.
MOST_MOVED_MINOR = MAX_LIMIT_MINOR * MAX_ODDS


@dataclass(frozen=True, slots=True)
class PlayMoney:
    usual_minor: int = OPENING_BALANCE_MINOR
    has_gift: bool = True
    takes_deposits: bool = True

    @property
    def opening_minor(self) -> int:
        return self.usual_minor if self.has_gift else 0

    @property
    def most_deposit_minor(self) -> int:
        return 100 * self.usual_minor


def play_money(db: Connection, player: Player, currency: str) -> PlayMoney:
    """It is scaled as the limits are, so that a new player can afford them."""
    if player.site:
        return PlayMoney(has_gift=False, takes_deposits=False)
    if currency == FUN.code:
        return PlayMoney()
    row = db.execute(select(currencies).filter_by(code=currency)).one()
    usual = min(OPENING_BALANCE_MINOR * row.scale, MAX_LIMIT_MINOR)
    is_trial = player.mode is not Mode.PRODUCTION  # An admin in preview has no other money.
    return PlayMoney(usual, row.gift or is_trial, row.deposits or is_trial)


def opened(db: Connection, player: Player, currency: str) -> Wallet:
    if wallet := ledger.wallets_of(db, player.id).get(currency):
        return wallet
    wallet = ledger.open_wallet(db, player.id, currency, player.mode)
    gift = play_money(db, player, currency).opening_minor
    return ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, gift)]) if gift else wallet


def deposit(db: Connection, player: Player, currency: Currency, amount_minor: int) -> None:
    money = play_money(db, player, currency.code)
    if not money.takes_deposits:
        raise Refusal("deposits-off", f"you cannot add {currency.code} to your balance here")
    most = money.most_deposit_minor
    if not 0 < amount_minor <= most:
        refusal = Refusal("bad-deposit", "a deposit is from {min} to {max}", min=1, max=most)
        raise refusal.written_by(currency.write)
    ledger.post(db, opened(db, player, currency.code), [Transfer(Kind.DEPOSIT, amount_minor)])


def balance(db: Connection, player_id: int, currency: str) -> int:
    """Looking opens nothing."""
    if wallet := ledger.wallets_of(db, player_id).get(currency):
        return wallet.balance_minor
    return play_money(db, player_store.find(db, player_id), currency).opening_minor
