"""What an operator lets players switch on at a game, in every currency and version."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from cutcard.house.games.catalogue import no_such_game
from cutcard.house.storage.schema import games
from cutcard.house.tables.lab_tables import is_lab_table


@dataclass(frozen=True, slots=True)
class Features:
    coach: bool
    turbo: bool


def features_of(db: Connection, game_id: str) -> Features:
    row = db.execute(select(games.c.coach, games.c.turbo).filter_by(id=game_id)).one_or_none()
    if row is None and is_lab_table(game_id):
        return Features(coach=True, turbo=True)
    if row is None:
        raise no_such_game(game_id)
    return Features(*row)
