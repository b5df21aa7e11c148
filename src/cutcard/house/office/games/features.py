"""The operator's switches for the coach and turbo."""

from dataclasses import asdict, dataclass

from sqlalchemy import update

from cutcard.house.games.features import Features, features_of
from cutcard.house.office.audit_log import switched
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import games


@dataclass(frozen=True, slots=True)
class Switches(Features):
    stamp: str


def find(tx: Transaction, game_id: str) -> Switches:
    features = features_of(tx.db, tx.catalogue.version_of(tx.db, game_id).game.id)
    return Switches(**asdict(features), stamp=stamp_of(game_id, features))


def switch(tx: Transaction, game_id: str, **wanted: bool) -> Switches:
    """Any that is not named stays as it is."""
    before = find(tx, game_id)
    if changes := switched(before, wanted):
        tx.check_stamp(before.stamp, "the switches")
        tx.db.execute(update(games).filter_by(id=game_id).values(wanted))
        tx.record("switch", f"games/{game_id}", *changes)
    return find(tx, game_id)
