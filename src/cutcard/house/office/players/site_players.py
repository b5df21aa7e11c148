"""The players of operators' sites: what their site calls them, and what they hold."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from cutcard.house.money.ledger import Account
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.storage.schema import accounts, players, rounds, sites, tables

_NAMES = select(players.c.id, sites.c.name, players.c.site_player).join_from(
    players, sites, sites.c.id == players.c.site_id
)


class SitePlayer(NamedTuple):
    site_name: str
    site_player: str


@dataclass(frozen=True)
class Holding:
    """What all of a site's players have in one currency."""

    currency: str
    balance: int
    players: int  # Those whose balance is not 0.
    open_rounds: int  # Their stakes are in no balance.


def names(tx: Transaction, *only: ColumnElement[bool]) -> dict[int, SitePlayer]:
    """By our number for them."""
    return {id: SitePlayer(*rest) for id, *rest in tx.db.execute(_NAMES.where(*only))}


def find(tx: Transaction, player_id: int) -> SitePlayer | None:
    return names(tx, players.c.id == player_id).get(player_id)


def of_site(tx: Transaction, site_id: int) -> Select[Any]:
    """Their numbers, for a filter. A site that does not exist is refused, and not found empty."""
    return select(players.c.id).filter_by(site_id=site_store.find(tx.db, site_id).id)


def holdings(tx: Transaction, site_id: int) -> list[Holding]:
    theirs, balance = of_site(tx, site_id), accounts.c.balance_minor
    playing = select(tables.c.currency, func.count()).join_from(rounds, tables)
    playing = playing.where(rounds.c.finished_at.is_(None), tables.c.player_id.in_(theirs))
    open_rounds = dict(tx.db.execute(playing.group_by(tables.c.currency)).all())
    held = (
        select(accounts.c.currency, func.sum(balance), func.count().filter(balance > 0))
        .where(accounts.c.player_id.in_(theirs), accounts.c.kind == Account.WALLET)
        .group_by(accounts.c.currency)
        .order_by(accounts.c.currency)
    )
    return [
        Holding(code, int(total), count, open_rounds.get(code, 0))
        for code, total, count in tx.db.execute(held)
    ]
