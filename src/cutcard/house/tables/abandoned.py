"""A round that its player has left is stood and paid. A refund would reward leaving a bad hand."""

from datetime import datetime

from sqlalchemy import Connection, select

from cutcard.engine.actions import Action
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.storage.schema import rounds
from cutcard.house.tables.play import Pit

# These stake nothing more and draw no card. An open round always allows one of them.
_PASSES = ("decline-all", "stand", "no-more-bets")
_OPEN = select(rounds.c.player_id, rounds.c.id).filter_by(finished_at=None)


def untouched_since(db: Connection, moment: datetime) -> list[tuple[int, str]]:
    """Each one's player and id."""
    return [(row.player_id, row.id) for row in db.execute(_OPEN.where(rounds.c.acted_at < moment))]


def stand(db: Connection, pit: Pit, player_id: int, round_id: str, moment: datetime) -> bool:
    """Unless its player, or another worker, has got to it since that moment."""
    if not db.execute(_OPEN.filter_by(id=round_id).where(rounds.c.acted_at < moment)).first():
        return False
    round = pit.show(db, player_id, round_id)
    change = Change(f"Round {round_id}", f"abandoned at step {round.step}", "stood")
    while not round.finished:
        action = Action(next(name for name in _PASSES if name in round.legal))
        round = pit.act(db, player_id, round_id, round.step, action).as_reply()
    audit_log.record(db, audit_log.AT_START, "stand-round", f"players/{player_id}", change)
    return True
