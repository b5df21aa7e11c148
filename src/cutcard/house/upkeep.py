"""What the house does unasked. Every worker does it, and the locks make it count once."""

import logging
import threading
import time
from datetime import timedelta

from cutcard.house.house import House
from cutcard.house.storage.database import DatabaseUnavailable
from cutcard.house.storage.schema import now
from cutcard.house.tables import abandoned, idempotency

_LONGEST_INTERVAL_S = 60
_LONGEST_GRACE_S = 600
_BREATH_S = 0.01  # Between transactions, so that a backlog does not keep players waiting.

_log = logging.getLogger(__name__)


class Upkeep:
    """A time of 0 is never."""

    def __init__(self, house: House, abandon_after_s: int, keep_answers_s: int) -> None:
        self._house = house
        self._abandon_after_s = abandon_after_s
        self._keep_answers_s = keep_answers_s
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
            found = abandoned.untouched_since(db, moment)
        for player_id, round_id in found:
            try:
                stood += self._house.stand_abandoned(player_id, round_id, moment)
            except DatabaseUnavailable:
                raise
            except Exception:  # One damaged round must not strand the others.
                _log.exception("could not stand the abandoned round %s", round_id)
            if self._stopping.wait(_BREATH_S):
                break
        return stood

    def forget_old_answers(self) -> None:
        moment, more = now() - timedelta(seconds=self._keep_answers_s), self._keep_answers_s > 0
        while more and not self._stopping.wait(_BREATH_S):
            with self._house.database.writing(queue="old answers") as db:
                more = idempotency.forget_some(db, moment)

    def _run(self) -> None:
        times_s = filter(None, (self._abandon_after_s, self._keep_answers_s))
        interval_s = min([_LONGEST_INTERVAL_S, *(time_s / 4 for time_s in times_s)])
        # While the house was shut its players could not act, so they get time to come back.
        grace_s, open_since = min(self._abandon_after_s, _LONGEST_GRACE_S), time.monotonic()
        while not self._stopping.wait(interval_s):
            try:
                self.forget_old_answers()
                self._house.health.check()
                if time.monotonic() - open_since >= grace_s:
                    self.stand_abandoned_rounds()
            except DatabaseUnavailable as error:
                open_since = time.monotonic()
                _log.warning("upkeep is put off, as the database is unavailable: %s", error)
