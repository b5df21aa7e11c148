"""A PostgreSQL connection that holds statements back until it must have an answer.

Waiting for an answer costs both sides more than most statements do. psycopg has a pipeline of its
own, but it wakes the server for each statement, and takes five times as long over it as libpq's.
"""

import time
from collections.abc import Callable, Sequence, Set
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

import psycopg
from psycopg import abc, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq.abc import PGresult
from psycopg.waiting import Wait

_Answer = TypeVar("_Answer")


class _Held(NamedTuple):
    name: bytes
    values: Sequence[Any]
    answers: list[PGresult] | None = None  # Where to keep its result, if it is read ahead.


class _Ahead(NamedTuple):
    values: Sequence[Any]
    answers: list[PGresult]


class _Silence(psycopg.OperationalError):
    pass


class Pipeline(psycopg.Connection[Any]):
    """Statements run in the order given, but a write that fails raises from a later call."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._statement_names: dict[str, bytes] = {}
        self._held: list[_Held] = []
        self._ahead: dict[tuple[str, str], _Ahead] = {}
        self.longest_silence_s: float | None = None

    def write(self, sql: str, values: Sequence[Any], answers: list[PGresult] | None = None) -> None:
        """The SQL numbers its values, from `$1`."""
        name = self._statement_names.get(sql) or self._name(sql)
        texts = self._convert.dump_sequence(values, [PyFormat.TEXT] * len(values))
        self._held.append(_Held(name, texts, answers))

    def read_ahead(self, sql: str, values: Sequence[Any]) -> None:
        ahead = self._ahead.setdefault((sql, repr(values)), _Ahead(values, []))
        self.write(sql, values, ahead.answers)

    def read(self, sql: str, values: Sequence[Any]) -> list[Any]:
        _, answers = self._ahead.get((sql, repr(values)), (None, None))
        if answers == []:  # It was asked for, and may still be held.
            self._send_held()
        if answers:
            return self._rows(answers.pop())
        self.write(sql, values)
        return self._rows(self._send_held()[-1])

    def forget_read_ahead(self, ids: Set[int]) -> None:
        self._ahead = {
            key: each for key, each in self._ahead.items() if ids.isdisjoint(each.values)
        }

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        self._send_held()
        return super().cursor(*args, **kwargs)

    def commit(self) -> None:
        self._ahead.clear()
        if self._held:
            self.write("COMMIT", ())  # If a write fails, the server skips this too.
            self._send_held()
        super().commit()

    def rollback(self) -> None:
        self._held.clear()
        self._ahead.clear()
        super().rollback()

    def wait(self, gen: abc.PQGen[_Answer], *args: Any, **kwargs: Any) -> _Answer:
        """A server that is frozen, or stuck on its disk, still answers TCP's keepalives."""
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except _Silence:
            self.pgconn.finish()
            raise

    @cached_property  # Made late, so that it has the house's own adapters.
    def _convert(self) -> abc.Transformer:
        return Transformer(self)

    def _rows(self, result: PGresult) -> list[Any]:
        self._convert.set_pgresult(result)
        return self._convert.load_rows(0, result.ntuples, tuple)

    def _name(self, sql: str) -> bytes:
        name = f"cutcard_{len(self._statement_names)}".encode()
        self._ask(partial(self.pgconn.send_prepare, name, sql.encode()))
        self._statement_names[sql] = name
        return name

    def _send_held(self) -> list[PGresult]:
        if not self._held:
            return []
        held, self._held = self._held, []

        def send() -> None:
            for name, values, _ in held:
                self.pgconn.send_query_prepared(name, values)

        results = self._ask(send)
        for each, result in zip(held, results, strict=True):
            if each.answers is not None:
                each.answers.append(result)
        return results

    def _ask(self, send: Callable[[], None]) -> list[PGresult]:
        try:
            results = super().wait(self._exchange(send))  # It watches itself, which is cheaper.
        except BaseException:
            self.pgconn.finish()  # Answers may still be on their way, and would be misread.
            raise
        for result in results:
            self._check(result)
        return results

    def _exchange(self, send: Callable[[], None]) -> abc.PQGen[list[PGresult]]:
        line, since = self.pgconn, time.monotonic()
        results: list[PGresult] = []
        line.enter_pipeline_mode()
        send()
        line.pipeline_sync()
        while line.flush():
            if not (yield Wait.RW):
                self._check_silence(since)
            line.consume_input()  # Or both sides could wait, each with a full buffer.
        while not results or results[-1].status != pq.ExecStatus.PIPELINE_SYNC:
            if line.is_busy():
                if not (yield Wait.R):
                    self._check_silence(since)
                line.consume_input()
            elif result := line.get_result():
                results.append(result)
            elif line.status == pq.ConnStatus.BAD:
                raise psycopg.OperationalError("the connection was lost")
        line.exit_pipeline_mode()
        return results[:-1]

    def _watched(self, steps: abc.PQGen[_Answer]) -> abc.PQGen[_Answer]:
        since = time.monotonic()
        try:
            awaited = next(steps)
            while True:
                if not (ready := (yield awaited)):
                    self._check_silence(since)
                awaited = steps.send(ready)
        except StopIteration as done:
            answer: _Answer = done.value
            return answer

    def _check_silence(self, since: float) -> None:
        """psycopg comes back to a wait ten times a second, even if the socket is not ready."""
        if self.longest_silence_s and time.monotonic() - since > self.longest_silence_s:
            raise _Silence("the database has stopped answering")

    def _check(self, result: PGresult) -> None:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return
        if self.pgconn.status == pq.ConnStatus.BAD:
            raise psycopg.OperationalError("the connection was lost")
        raise error_from_result(result)
