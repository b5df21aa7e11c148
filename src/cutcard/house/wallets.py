"""A player has a wallet in each currency. It is opened, with play money in it, on first use."""

from sqlalchemy import Connection

from cutcard.house import ledger
from cutcard.house.ledger import Kind, Transfer, Wallet
from cutcard.house.players import Player

OPENING_BALANCE_MINOR = 100_000


def opened(db: Connection, player: Player, currency: str) -> Wallet:
    if wallet := ledger.wallets_of(db, player.id).get(currency):
        return wallet
    wallet = ledger.open_wallet(db, player.id, currency, player.mode)
    return ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, OPENING_BALANCE_MINOR)])


def balance(db: Connection, player_id: int, currency: str) -> int:
    """Looking opens nothing."""
    wallet = ledger.wallets_of(db, player_id).get(currency)
    return wallet.balance_minor if wallet else OPENING_BALANCE_MINOR
