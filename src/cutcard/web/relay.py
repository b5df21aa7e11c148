"""Passes errands from the event loop to the writer, and their answers back."""

import asyncio
from concurrent.futures import Future, wait

from cutcard.house.storage.group_commit import Errand, Writers

_LONGEST_TURN_S = 0.1


class Relay:
    """With `take_turns`, the loop stands still while the writer works.

    SQLite lets go of the interpreter at every statement, and to pass it to and fro with the loop
    costs more than the two gain. A database elsewhere leaves real gaps, which the loop should use.
    """

    def __init__(self, writers: Writers, take_turns: bool) -> None:
        self._writers = writers
        self._take_turns = take_turns
        self._handed_in: list[Future[bytes]] = []
        self._overdue: set[Future[bytes]] = set()

    async def carry_out(self, errand: Errand) -> bytes:
        answer = self._writers.submit(errand)
        if self._take_turns:
            if not self._handed_in:
                asyncio.get_running_loop().call_soon(self._stand_by)
            self._handed_in.append(answer)
        return await asyncio.wrap_future(answer)

    def _stand_by(self) -> None:
        """Not for a writer that is held up, or every other request would be too."""
        answers, self._handed_in = self._handed_in, []
        if all(answer.done() for answer in self._overdue):
            self._overdue = wait(answers, _LONGEST_TURN_S).not_done
