"""Golden Chips that a site gives to one of its players."""

from dataclasses import dataclass, replace
from datetime import datetime

from cutcard.house.house import House
from cutcard.house.office.players import grants
from cutcard.house.office.players.grants import Terms
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.sites.games import id_among
from cutcard.house.sites.receipts import SiteAttempt, once


@dataclass(frozen=True)
class Granted:
    id: int
    player: str
    currency: str
    value: int
    count: int
    games: list[str]
    expires_at: datetime


def grant(house: House, attempt: SiteAttempt, name: str, terms: Terms) -> bytes:
    """Answers with a `Granted` in JSON."""
    with site_store.writing_for(house.database, attempt.site, name) as (db, player):

        def work() -> Granted:
            code = house.catalogue.currency_for(db, player, terms.currency).code
            games = [table.rules.game for table in house.catalogue.released(db, code).values()]
            by_id = replace(terms, games=[id_among(games, each, code) for each in terms.games])
            tx = Transaction(db, house.catalogue, f"site {attempt.site.name}")
            (made,) = grants.grant(tx, [player.id], by_id)
            return Granted(made.id, name, code, made.value, made.left, made.games, made.expires_at)

        return once(db, attempt, work)
