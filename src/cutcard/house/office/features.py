"""The operator's switches for the coach and turbo."""

from dataclasses import asdict, replace

from sqlalchemy import update

from cutcard.house.audit_log import differences
from cutcard.house.features import Features, features_of
from cutcard.house.office.desk import Desk
from cutcard.house.schema import games


def switch(desk: Desk, game_id: str, **wanted: bool) -> Features:
    """Any that is not named stays as it is."""
    before = features_of(desk.db, game_id)
    after = replace(before, **wanted)
    if changes := differences(_in_words(before), _in_words(after)):
        desk.db.execute(update(games).filter_by(id=game_id).values(asdict(after)))
        desk.record("switch", f"games/{game_id}", *changes)
    return after


def _in_words(features: Features) -> dict[str, str]:
    return {name.capitalize(): "on" if on else "off" for name, on in asdict(features).items()}
