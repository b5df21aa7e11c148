"""The operator's switches for the coach and turbo."""

from dataclasses import asdict, dataclass, replace

from sqlalchemy import update

from cutcard.house.games.features import Features, features_of
from cutcard.house.office.audit_log import differences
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
    stamp, before = find(tx, game_id).stamp, features_of(tx.db, game_id)
    after = replace(before, **wanted)
    if changes := differences(_in_words(before), _in_words(after)):
        tx.check_stamp(stamp, "the switches")
        tx.db.execute(update(games).filter_by(id=game_id).values(asdict(after)))
        tx.record("switch", f"games/{game_id}", *changes)
    return find(tx, game_id)


def _in_words(features: Features) -> dict[str, str]:
    return {name.capitalize(): "on" if on else "off" for name, on in asdict(features).items()}
