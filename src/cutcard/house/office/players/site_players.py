"""The players of operators' sites: what their site calls them, and what they hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from cutcard.house.money.ledger import Account
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.storage.schema import accounts, players, rounds, sites, tables

_BATCH = 10_000  # A statement can take only so many parameters.
_NAMES = select(players.c.id, sites.c.name, players.c.site_player).join_from(
    players, sites, sites.c.id == players.c.site_id
)


class SitePlayer(NamedTuple):
    site_name: str
    site_player: str


@dataclass(frozen=True)
class SiteHolding:
    """What all of a site's players have in one currency."""

    currency: str
    balance: int
    players: int  # Those whose balance is not 0.
    open_rounds: int  # Their stakes are in no balance.


def names(tx: Transaction, player_ids: Iterable[int]) -> dict[int, SitePlayer]:
    """Of those who are a site's, by our number for them."""
    ids = sorted(player_ids)
    batches = (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
    rows = (row for some in batches for row in tx.db.execute(_NAMES.where(players.c.id.in_(some))))
    return {id: SitePlayer(*rest) for id, *rest in rows}


def of_site(tx: Transaction, site_id: int) -> Select[Any]:
    """Their numbers, for a filter. A site that does not exist is refused, and not found empty."""
    return select(players.c.id).filter_by(site_id=site_store.find(tx.db, site_id).id)


def holdings(tx: Transaction, site_id: int) -> list[SiteHolding]:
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
        SiteHolding(code, int(total), count, open_rounds.get(code, 0))
        for code, total, count in tx.db.execute(held)
    ]
