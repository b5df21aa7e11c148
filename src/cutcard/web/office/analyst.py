"""Solves and surveys a version in another process, so that no page and no table waits for it."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Request

from cutcard.house.office import returns, surveys
from cutcard.house.office.result_cache import CLAIM_LIFE, Shelf
from cutcard.house.office.returns import Returns
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.exposure.survey import Survey

_AT_ONCE = 2  # So that a quick game is not kept waiting behind a slow one.
_PYTHON = [sys.executable, "-P", "-m"]
_SEE_LOG = "could not be worked out; the server's log says why."

_Result = TypeVar("_Result")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Study(Generic[_Result]):
    shelf: Shelf[_Result]
    module: str
    failed: _Result


_RETURNS = _Study(
    returns.SHELF, "cutcard.web.office.solving", Returns({}, [f"The returns {_SEE_LOG}"])
)
_SURVEY = _Study(
    surveys.SHELF,
    "cutcard.web.office.surveying",
    Survey({}, 0, [f"The spread of this game's results {_SEE_LOG}"], ""),
)


class Analyst:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads = {each.module: ThreadPoolExecutor(_AT_ONCE) for each in (_RETURNS, _SURVEY)}
        self._lock = threading.Lock()
        self._jobs: dict[tuple[object, str], Future[None]] = {}
        # With failures, which are not stored, so that a restart tries again.
        self._known: dict[tuple[object, str], Any] = {}
        self._solvers: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def returns(self, rules: RuleFile) -> Returns | None:
        """None while they are being solved, which this starts. Ask again later."""
        return self._kept(_RETURNS, rules) or self._start(_RETURNS, rules)

    def survey(self, rules: RuleFile) -> Survey | None:
        """Likewise."""
        return self._kept(_SURVEY, rules) or self._start(_SURVEY, rules)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for solver in self._solvers:
                solver.kill()
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)

    def _kept(self, study: _Study[_Result], rules: RuleFile) -> _Result | None:
        key = study, rules.version
        if key not in self._known:
            with self._database.reading() as db:
                if found := study.shelf.find(db, rules.version):
                    self._known[key] = found
        return self._known.get(key)

    def _start(self, study: _Study[_Result], rules: RuleFile) -> _Result | None:
        key = study, rules.version
        with self._lock:
            if key not in self._known and (key not in self._jobs or self._jobs[key].done()):
                self._jobs[key] = self._threads[study.module].submit(self._take_on, study, rules)
        return self._known.get(key)

    def _take_on(self, study: _Study[_Result], rules: RuleFile) -> None:
        try:
            with self._database.writing(queue=study.module) as db:
                if not study.shelf.claim(db, rules.version):
                    return
            solved = self._solve(study, rules)
            with self._database.writing(queue=study.module) as db:
                if solved:
                    study.shelf.store(db, rules.version, solved)
                else:
                    self._known[study, rules.version] = study.failed
                    study.shelf.give_up(db, rules.version)
        except (DatabaseUnavailable, OSError) as error:  # The claim runs out, and it starts again.
            _log.error("could not solve %s: %s", rules.game.id, error)

    def _solve(self, study: _Study[_Result], rules: RuleFile) -> _Result | None:
        with tempfile.TemporaryFile() as job, self._lock:
            if self._closed:
                return None
            job.write(json.dumps([rules.source, rules.name]).encode())
            job.seek(0)
            pipe = subprocess.PIPE
            solver = subprocess.Popen([*_PYTHON, study.module], stdin=job, stdout=pipe, stderr=pipe)
            self._solvers.add(solver)
        try:
            output, errors = self._wait_for(study, solver, rules.version)
        finally:
            solver.kill()
            solver.communicate()
            with self._lock:
                self._solvers.remove(solver)
        if solver.returncode == 0:
            return study.shelf.adapter.validate_json(output)
        if not (self._closed or b"KeyboardInterrupt" in errors):
            _log.error("could not solve %s: %s", rules.game.id, errors.decode(errors="replace"))
        return None

    def _wait_for(
        self, study: _Study[Any], solver: subprocess.Popen[bytes], version: str
    ) -> tuple[bytes, bytes]:
        while True:
            try:
                return solver.communicate(timeout=CLAIM_LIFE.total_seconds() / 3)
            except subprocess.TimeoutExpired:
                with self._database.writing(queue=study.module) as db:
                    study.shelf.renew_claim(db, version)


async def _analyst(request: Request) -> Analyst:
    analyst: Analyst = request.app.state.analyst
    return analyst


TheAnalyst = Annotated[Analyst, Depends(_analyst)]
