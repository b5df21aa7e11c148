"""Asks for what a deal or an action will read, so that a whole batch makes one trip to PostgreSQL.

It changes no result. Whatever is left out here is read when it is wanted.
"""

from sqlalchemy import Connection

from cutcard.engine.actions import Action
from cutcard.house.games import catalogue
from cutcard.house.players import player_store
from cutcard.house.tables import idempotency, seats
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.play import Deal
from cutcard.house.tables.shared import table_store


def read_ahead(db: Connection, *arguments: object) -> None:
    """Given the arguments of a deal, a bet or an action. Each reads these rows before it writes."""
    match arguments:
        case Attempt() as attempt, str(link), Wager(), *_:
            idempotency.LOOK_UP.read_ahead(db, **idempotency.terms_of(attempt))
            table_store.ID.read_ahead(db, link=link)
        case Attempt(player_id) as attempt, str(round_id), int(), Action():
            idempotency.LOOK_UP.read_ahead(db, **idempotency.terms_of(attempt))
            seats.IN_A_ROUND.read_ahead(db, player_id=player_id, round_id=round_id)
        case Attempt(player_id) as attempt, Deal(game_id=game_id, currency=code):
            idempotency.LOOK_UP.read_ahead(db, **idempotency.terms_of(attempt))
            player_store.FIND.read_ahead(db, id=player_id)
            catalogue.TABLE.read_ahead(db, currency=code, game_id=game_id)
            seats.BEFORE_A_ROUND.read_ahead(db, player_id=player_id, currency=code, game_id=game_id)
