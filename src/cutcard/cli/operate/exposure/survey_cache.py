"""Keeps a game's survey on disk, so that trying other limits takes no new simulation."""

import hashlib
from contextlib import suppress

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

from cutcard.cli.output_file import write_whole
from cutcard.code_version import CODE_VERSION
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game
from cutcard.studies.exposure.survey.results import Survey

_SURVEY = TypeAdapter(Survey)


def cached_survey(game: Game, workers: int | None) -> Survey:
    rules = game.model_dump_json(exclude={"limits": True, "side_bets": {"__all__": {"limits"}}})
    name = hashlib.sha256(f"{CODE_VERSION} {rules}".encode()).hexdigest()
    path = user_cache_path("cutcard", appauthor=False) / "surveys" / f"{name}.json"
    with suppress(OSError, ValidationError):
        return _SURVEY.validate_json(path.read_bytes())

    # Imported here so that a survey that was kept need not wait for numba.
    from cutcard.cli.workers import start_workers
    from cutcard.studies.exposure.survey.run import survey_of

    with start_workers(threads=workers, whole=game) as work:
        survey = survey_of(game, work)
    with suppress(OSError, CutcardError):  # The answer does not depend on keeping it.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _SURVEY.dump_json(survey))
    return survey
