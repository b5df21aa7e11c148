"""Has a version's returns and survey worked out in the pool, once for all workers and servers."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Request

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.office import result_cache
from cutcard.house.office.result_cache import ResultCache, Returns
from cutcard.house.storage.database import Database, DatabaseUnavailable
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.exposure.survey.results import Survey
from cutcard.web.workers import lanes
from cutcard.web.workers.lanes import Lane
from cutcard.web.workers.pool import Pool
from cutcard.web.workers.progress import LOADING, QUEUED, Progress

_TASKS = "cutcard.web.workers.tasks.studies"
_RENEW_EVERY_S = 1.5  # A claim carries the progress, so that every worker can show it.
_SEE_LOG = "could not be worked out; the server's log says why."

_Result = TypeVar("_Result")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Study(Generic[_Result]):
    name: str  # Of its task.
    cache: ResultCache[_Result]
    lane: Lane
    failed: _Result


RETURNS = Study(
    "returns", result_cache.RETURNS, lanes.RETURNS, Returns({}, [f"The returns {_SEE_LOG}"])
)
SURVEY = Study(
    "survey",
    result_cache.SURVEYS,
    lanes.SURVEYS,
    Survey({}, 0, [f"The spread of this game's results {_SEE_LOG}"], ""),
)


class StudyRunner:
    """Close the pool before this."""

    def __init__(self, database: Database, pool: Pool) -> None:
        self._database, self._pool = database, pool
        used = (RETURNS.lane, SURVEY.lane, lanes.WARM_UP)
        self._threads = {lane: ThreadPoolExecutor(lane.processes, "studies") for lane in used}
        self._lock = threading.Lock()
        self._started: dict[tuple[object, str], Future[None]] = {}
        # With failures, which are not stored, so that a restart tries again.
        self._known: dict[tuple[object, str], Any] = {}
        self._closed = threading.Event()

    def returns(self, rules: RuleFile) -> Returns | None:
        """None while they are being solved, which this starts. Ask again later."""
        return self._find_or_start(RETURNS, rules)

    def survey(self, rules: RuleFile) -> Survey | None:
        """Likewise."""
        return self._find_or_start(SURVEY, rules)

    def progress(self, study: Study[Any], *versions: str) -> Progress:
        """Of the first of these versions that is being worked on, or else of any."""
        with self._database.reading() as db:
            claims = study.cache.claims(db)
        found = [claims[version] for version in versions or claims if version in claims]
        return Progress(**found[0]) if found else QUEUED

    def warm_up(self, catalogue: Catalogue) -> Future[None]:
        """Does what the first visitors would otherwise wait for, skipping whatever is done."""
        return self._in_thread(lanes.WARM_UP, self._warm_up, catalogue)

    def close(self) -> None:
        self._closed.set()
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)

    def _in_thread(self, lane: Lane, call: Callable[..., None], *arguments: object) -> Future[None]:
        def run() -> None:
            try:
                call(*arguments)
            except DatabaseUnavailable as error:  # Any claim runs out, and a visitor starts again.
                _log.warning("%s stopped, as the database is unavailable: %s", lane.owner, error)
            except Exception:
                _log.exception("%s failed", lane.owner)

        return self._threads[lane].submit(run)

    def _warm_up(self, catalogue: Catalogue) -> None:
        lane = lanes.WARM_UP
        # The pool logs a failure, and the work is left to the first visitor who needs it.
        with suppress(Refusal):
            self._pool.submit(lane, f"{_TASKS}:compile_analyser").future.result()
            with self._database.reading() as db:
                offered = [
                    table.rules
                    for currency in catalogue.currencies_for(db, None)
                    for table in catalogue.released(db, currency.code).values()
                ]
            for rules in sorted(offered, key=lambda rules: bool(rules.game.multipliers)):
                # Another's claim may be that of a server which was killed, and then it runs out.
                while not self._find(RETURNS, rules):
                    if not self._work_out(RETURNS, rules, lane) and self._closed.wait(5):
                        return
            self._pool.submit(lane, f"{_TASKS}:compile_simulator").future.result()
            _log.info("warmed up")

    def _find(self, study: Study[_Result], rules: RuleFile) -> _Result | None:
        key = study, rules.version
        if key not in self._known:
            with self._database.reading() as db:
                if found := study.cache.find(db, rules.version):
                    self._known[key] = found
        return self._known.get(key)

    def _find_or_start(self, study: Study[_Result], rules: RuleFile) -> _Result | None:
        if found := self._find(study, rules):
            return found
        key = study, rules.version
        with self._lock:
            if key not in self._known and (key not in self._started or self._started[key].done()):
                self._started[key] = self._in_thread(study.lane, self._start, study, rules)
        return self._known.get(key)

    def _start(self, study: Study[Any], rules: RuleFile) -> None:
        try:
            self._work_out(study, rules, study.lane)
        except Refusal:
            self._known[study, rules.version] = study.failed

    def _work_out(self, study: Study[Any], rules: RuleFile, lane: Lane) -> bool:
        """False if someone else has done so, or is doing so."""
        cache, version = study.cache, rules.version
        with self._database.writing(queue=study.name) as db:
            if not cache.claim(db, version, asdict(LOADING)):
                return False
        try:
            job = self._pool.submit(lane, f"{_TASKS}:{study.name}", (rules.source, rules.name))
            try:
                while wait([job.future], _RENEW_EVERY_S).not_done:
                    with self._database.writing(queue=study.name) as db:
                        cache.renew_claim(db, version, asdict(job.progress))
            finally:
                job.cancel()
            result = job.future.result()
        except Refusal:
            with self._database.writing(queue=study.name) as db:
                cache.give_up(db, version)
            raise
        with self._database.writing(queue=study.name) as db:
            cache.store(db, version, result)
        return True


async def _studies(request: Request) -> StudyRunner:
    studies: StudyRunner = request.app.state.studies
    return studies


TheStudies = Annotated[StudyRunner, Depends(_studies)]
