"""Solves a version's returns in another process, so that no page and no table waits for it."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Annotated

from fastapi import Depends, Request

from cutcard.house.database import Database, DatabaseUnavailable
from cutcard.house.office import returns
from cutcard.house.office.returns import CLAIM_LIFE, RETURNS, Returns
from cutcard.rules.rule_file import RuleFile

_AT_ONCE = 2  # So that a quick game is not kept waiting behind a slow one.
_SOLVER = [sys.executable, "-P", "-m", "cutcard.web.office.solving"]
_FAILED = Returns({}, ["The returns could not be worked out; the server's log says why."])

_log = logging.getLogger(__name__)


class Analyst:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(_AT_ONCE)
        self._lock = threading.Lock()
        self._jobs: dict[str, Future[None]] = {}
        self._failed: set[str] = set()  # Not stored, so that a restart tries again.
        self._solvers: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def returns(self, rules: RuleFile) -> Returns | None:
        """None while they are being solved, which this starts. Ask again later."""
        with self._database.reading() as db:
            if found := returns.find(db, rules.version):
                return found
        with self._lock:
            if rules.version in self._failed:
                return _FAILED
            if rules.version not in self._jobs or self._jobs[rules.version].done():
                self._jobs[rules.version] = self._threads.submit(self._take_on, rules)
        return None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for solver in self._solvers:
                solver.kill()
        self._threads.shutdown(cancel_futures=True)

    def _take_on(self, rules: RuleFile) -> None:
        try:
            with self._database.writing() as db:
                if not returns.claim(db, rules.version):
                    return
            solved = self._solve(rules)
            with self._database.writing() as db:
                if solved:
                    returns.store(db, rules.version, solved)
                else:
                    self._failed.add(rules.version)
                    returns.give_up(db, rules.version)
        except (DatabaseUnavailable, OSError) as error:  # The claim runs out, and it starts again.
            _log.error("could not solve %s: %s", rules.game.id, error)

    def _solve(self, rules: RuleFile) -> Returns | None:
        with tempfile.TemporaryFile() as job, self._lock:
            if self._closed:
                return None
            job.write(json.dumps([rules.source, rules.name]).encode())
            job.seek(0)
            pipe = subprocess.PIPE
            solver = subprocess.Popen(_SOLVER, stdin=job, stdout=pipe, stderr=pipe)
            self._solvers.add(solver)
        try:
            output, errors = self._wait_for(solver, rules.version)
        finally:
            solver.kill()
            solver.communicate()
            with self._lock:
                self._solvers.remove(solver)
        if solver.returncode == 0:
            return RETURNS.validate_json(output)
        if not (self._closed or b"KeyboardInterrupt" in errors):
            _log.error("could not solve %s: %s", rules.game.id, errors.decode(errors="replace"))
        return None

    def _wait_for(self, solver: subprocess.Popen[bytes], version: str) -> tuple[bytes, bytes]:
        while True:
            try:
                return solver.communicate(timeout=CLAIM_LIFE.total_seconds() / 3)
            except subprocess.TimeoutExpired:
                with self._database.writing() as db:
                    returns.renew_claim(db, version)


async def _analyst(request: Request) -> Analyst:
    analyst: Analyst = request.app.state.analyst
    return analyst


TheAnalyst = Annotated[Analyst, Depends(_analyst)]
