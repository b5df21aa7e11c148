"""Stands and pays abandoned private rounds. A refund would reward leaving a bad hand.

Every worker does it, and the player's lock makes it count once.
"""

import logging
import threading
import time
from datetime import datetime, timedelta
from math import inf

from sqlalchemy import select

from cutcard.engine.actions import Action
from cutcard.engine.bets import ALONE
from cutcard.house.house import House
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.sites import links
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.storage.schema import now, round_players, rounds
from cutcard.house.tables import round_store
from cutcard.house.tables.dealing import pass_among
from cutcard.house.tables.idempotency import Attempt

_LONGEST_INTERVAL_S = 60
_LONGEST_GRACE_S = 600
_BREATH_S = 0.01  # Between transactions, so that a backlog does not keep players waiting.
_OPEN = (
    select(round_players.c.player_id, rounds.c.id)
    .join_from(rounds, round_players)
    .where(rounds.c.finished_at.is_(None), round_players.c.number == ALONE)
)

_log = logging.getLogger(__name__)


class Upkeep:
    """With a time of 0, no round is ever abandoned."""

    def __init__(self, house: House, abandon_after_s: int) -> None:
        self._house = house
        self._abandon_after_s = abandon_after_s
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="upkeep", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def stand_abandoned_rounds(self) -> int:
        """Returns how many."""
        if not self._abandon_after_s:
            return 0
        moment, stood = now() - timedelta(seconds=self._abandon_after_s), 0
        with self._house.database.reading() as db:
            found = db.execute(_OPEN.where(rounds.c.acted_at < moment)).all()
        for player_id, round_id in found:
            try:
                stood += self.stand(player_id, round_id, moment)
            except DatabaseUnavailable:
                raise
            except Exception:  # One damaged round must not strand the others.
                _log.exception("could not stand the abandoned round %s", round_id)
            if self._stopping.wait(_BREATH_S):
                break
        return stood

    def stand(self, player_id: int, round_id: str, moment: datetime) -> bool:
        """Unless its player, or another worker, has got to it since that moment."""
        with self._house.database.writing(player_id) as db:
            untouched = _OPEN.where(rounds.c.id == round_id, rounds.c.acted_at < moment)
            if not db.execute(untouched).first():
                return False
            round = round_store.find(db, player_id, round_id)
            change = Change(f"Round {round_id}", f"abandoned at step {round.step}", "stood")
            while not round.finished:
                action = Action(pass_among(round.view.legal))
                self._house.play.act(db, Attempt(player_id), round_id, round.step, action)
                round = round_store.find(db, player_id, round_id)
            audit_log.record(db, audit_log.AT_START, "stand-round", f"players/{player_id}", change)
        return True

    def _run(self) -> None:
        interval_s = min(self._abandon_after_s / 4 or inf, _LONGEST_INTERVAL_S)
        # While the house was shut its players could not act, so they get time to come back.
        grace_s, open_since = min(self._abandon_after_s, _LONGEST_GRACE_S), time.monotonic()
        while not self._stopping.wait(interval_s):
            try:
                self._house.health.check()
                links.sweep(self._house.database)
                if time.monotonic() - open_since >= grace_s:
                    self.stand_abandoned_rounds()
            except DatabaseUnavailable as error:
                open_since = time.monotonic()
                _log.warning("upkeep is put off, as the database is unavailable: %s", error)
