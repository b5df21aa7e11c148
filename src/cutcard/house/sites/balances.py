"""Moves a site's money in and out of its players' wallets, and says what they still hold."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from cutcard.house.house import House
from cutcard.house.money import ledger, wallets
from cutcard.house.money.ledger import Account, Kind, Transfer
from cutcard.house.money.wallets import MOST_MOVED_MINOR
from cutcard.house.players import player_store
from cutcard.house.players.player_store import Player
from cutcard.house.sites import feed_store, site_store
from cutcard.house.sites.feed_store import EntryKind
from cutcard.house.sites.receipts import SiteAttempt, once
from cutcard.house.storage.schema import accounts, players, round_players
from cutcard.house.tables import round_store
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN


@dataclass(frozen=True)
class Balance:
    player: str
    currency: str
    balance: int


@dataclass(frozen=True)
class OpenRound:
    id: str
    game: str
    staked: int  # In cash so far, which has left the balance.
    returned: int


@dataclass(frozen=True)
class Holding(Balance):
    blocked: bool  # By an admin. No money can be put in.
    open_rounds: list[OpenRound]  # Each may yet pay into the balance.


@dataclass(frozen=True)
class Holdings:
    players: list[Holding]
    next: str | None  # Ask again with this as `after`, for more.


def transfer(house: House, attempt: SiteAttempt, name: str, code: str, amount_minor: int) -> bytes:
    """Answers with a `Balance` in JSON. It holds the player as a bet does, so none overdraws."""
    with site_store.writing_for(house.database, attempt.site, name) as (db, player):

        def work() -> Balance:
            currency = house.catalogue.currency_for(db, player, code).code
            with house.catalogue.amounts_in(db, currency):
                wallet = _move(db, player, currency, amount_minor)
            kind = EntryKind.TRANSFER
            feed_store.append(db, attempt.site.id, wallet, kind, amount_minor, attempt.key)
            return Balance(name, currency, wallet.balance_minor)

        return once(db, attempt, work)


def holding_of(house: House, site_id: int, name: str, code: str | None) -> Holding:
    with house.database.reading() as db:
        player = site_store.known_player(db, site_id, name)
        if code is None and (others := ledger.wallets_of(db, player.id).keys() - {FUN.code}):
            raise Refusal("bad-request", f"name a currency, since this player has {min(others)}")
        currency = house.catalogue.currency_for(db, player, code or FUN.code)
        return _holding(db, player, currency.code)


def holdings(house: House, site_id: int, code: str, after: str | None, count: int) -> Holdings:
    """Of those who have money or an open round."""
    with house.database.reading() as db:
        currency = house.catalogue.currency(db, code.upper()).code
        own = {"player_id": players.c.id, "currency": currency}
        wallet = select(accounts).filter_by(**own, kind=Account.WALLET)
        playing = select(round_players).filter_by(**own, finished_at=None).exists()
        name = players.c.site_player
        query = player_store.PUBLIC.filter_by(site_id=site_id)
        query = query.where(wallet.where(accounts.c.balance_minor > 0).exists() | playing)
        query = query if after is None else query.where(name > after)
        rows = db.execute(query.order_by(name).limit(count + 1)).all()
        found = [_holding(db, player_store.player_of(row), currency) for row in rows[:count]]
    return Holdings(found, found[-1].player if len(rows) > count else None)


def _move(db: Connection, player: Player, currency: str, amount_minor: int) -> ledger.Wallet:
    if not amount_minor:
        raise Refusal("bad-amount", "an amount is above 0 to put money in, or below to take it out")
    wallet = wallets.opened(db, player, currency)
    if amount_minor < 0:
        return ledger.post(db, wallet, [Transfer(Kind.TRANSFER_OUT, -amount_minor)])
    player_store.unblocked(db, player.id)
    if wallet.balance_minor + amount_minor > MOST_MOVED_MINOR:
        raise Refusal(
            "bad-amount", "a transfer cannot take a balance past {max}", max=MOST_MOVED_MINOR
        )
    return ledger.post(db, wallet, [Transfer(Kind.TRANSFER_IN, amount_minor)])


def _holding(db: Connection, player: Player, currency: str) -> Holding:
    ids = round_store.open_round_ids(db, player.id, currency)
    stored = (round_store.find(db, player.id, id) for id in ids)
    rounds = [OpenRound(r.id, r.game_id, r.view.staked, r.view.returned) for r in stored]
    balance = wallets.balance(db, player.id, currency)
    return Holding(player.site_player or "", currency, balance, player.blocked, rounds)
