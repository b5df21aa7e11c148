"""Carries out players' errands in the order they came. Those waiting share one commit.

A commit waits for the disk, and costs more than an action does. So a quiet house commits each
action by itself, and a busy one gets cheaper as its queue grows.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, NamedTuple

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from cutcard.house.money import takings_store
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.house.storage.prepared import LookUp, Prepared, find_all, knowing

MOST_AT_ONCE = 32  # PostgreSQL slows everyone down for a transaction of over 64 savepoints.
_LONGEST_WAIT_S = 10
_MARK = Prepared(text("SAVEPOINT errand"))
_UNDO = Prepared(text("ROLLBACK TO SAVEPOINT errand"))
_KEEP = Prepared(text("RELEASE SAVEPOINT errand"))


class Errand(NamedTuple):
    """It may change only what is its player's, and gives the answer in JSON."""

    player_id: int
    work: Callable[[Connection], bytes]
    # Those that it will make before it writes, of rows that no other player's errand changes.
    look_ups: Sequence[LookUp] = ()

    def alone(self, database: Database) -> bytes:
        with database.writing(self.player_id) as db:
            answer = self.work(db)
            takings_store.post_if_due(db)
        return answer


class _Ticket(NamedTuple):
    errand: Errand
    answer: Future[bytes]
    deadline: float

    def check_in_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise DatabaseUnavailable("too many actions are waiting")


_Outcome = bytes | Exception


class Writers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: SimpleQueue[_Ticket | None] = SimpleQueue()
        self._aside = ThreadPoolExecutor(max(database.most_writers - 1, 1), "writer")
        self._thread = threading.Thread(target=self._serve, name="writer", daemon=True)
        self._thread.start()

    def submit(self, errand: Errand) -> Future[bytes]:
        """The answer comes only after the commit, and so does a refusal.

        A player who saw a card that a crash then lost could choose again, knowing what comes next.
        """
        ticket = _Ticket(errand, Future(), time.monotonic() + _LONGEST_WAIT_S)
        self._waiting.put(ticket)
        return ticket.answer

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()
        self._aside.shutdown()

    def _serve(self) -> None:
        while True:
            taken = [self._waiting.get()]
            while len(taken) < MOST_AT_ONCE and not self._waiting.empty():
                taken.append(self._waiting.get())
            self._carry_out([ticket for ticket in taken if ticket and _still_wanted(ticket)])
            if None in taken:
                return

    def _carry_out(self, batch: list[_Ticket]) -> None:
        outcomes: list[_Outcome | None]
        try:
            outcomes = self._together([ticket.errand for ticket in batch]) if batch else []
        except DatabaseUnavailable as error:  # Not tried again: the commit may have got through.
            outcomes = [error] * len(batch)
        except Exception:  # Nothing was committed, and most of them are not to blame.
            outcomes = [None] * len(batch)
        for ticket, outcome in zip(batch, outcomes, strict=True):
            if outcome is None:
                self._aside.submit(self._alone, ticket)
            elif isinstance(outcome, Exception):
                ticket.answer.set_exception(outcome)
            else:
                ticket.answer.set_result(outcome)

    def _together(self, errands: list[Errand]) -> list[_Outcome | None]:
        """None for an errand whose player another writer holds, so that the rest need not wait."""
        with self._database.writing_for({errand.player_id for errand in errands}) as (db, held):
            outcomes = [
                _attempt(db, errand, found) if errand.player_id in held else None
                for errand, found in zip(errands, _found_ahead(db, errands), strict=True)
            ]
            takings_store.post_if_due(db)
        return outcomes

    def _alone(self, ticket: _Ticket) -> None:
        try:
            ticket.check_in_time()
            ticket.answer.set_result(ticket.errand.alone(self._database))
        except Exception as error:
            ticket.answer.set_exception(error)


def _still_wanted(ticket: _Ticket) -> bool:
    if not ticket.answer.set_running_or_notify_cancel():
        return False
    try:
        ticket.check_in_time()
    except DatabaseUnavailable as error:
        ticket.answer.set_exception(error)
        return False
    return True


def _found_ahead(db: Connection, errands: list[Errand]) -> Iterator[dict[LookUp, Any]]:
    """For each player's first errand. A later one must see what that one writes."""
    found = find_all(db, {each for errand in errands for each in errand.look_ups})
    served: set[int] = set()
    for errand in errands:
        yield {each: found[each] for each in errand.look_ups if errand.player_id not in served}
        served.add(errand.player_id)


def _attempt(db: Connection, errand: Errand, found: dict[LookUp, Any]) -> _Outcome:
    outcome: _Outcome
    _MARK.run(db)
    try:
        with knowing(db, found):
            outcome = errand.work(db)
    except DBAPIError:
        raise  # It may be an earlier errand's write, and the transaction may be gone.
    except Exception as error:
        outcome = error
        _UNDO.run(db)
    _KEEP.run(db)
    return outcome
