"""Keeps the solved jobs of a long analysis, so that an interrupted one goes on from there."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from cutcard.code_version import LAYER_VERSIONS
from cutcard.maths.arrays import Floats
from cutcard.maths.reveals.shapes import Draw
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game
from cutcard.rules.summary import TABLE_KEYS


class Checkpoint:
    """One line of JSON a job. The file's name is a hash of all that the results depend on."""

    def __init__(self, directory: Path, game: Game, draw: Draw, figures: str) -> None:
        rules = game.model_dump_json(include=TABLE_KEYS - {"penetration"})
        sources = LAYER_VERSIONS["maths"]
        digest = hashlib.sha256(f"{rules} {draw.cards} {draw.times} {figures} {sources}".encode())
        self._path = directory / f"{digest.hexdigest()[:32]}.jsonl"

    def load(self) -> dict[str, Floats]:
        solved = {}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # A line that was cut short is solved again.
                    job, sums = json.loads(line)
                    solved[job] = np.array(sums, float)
        return solved

    def add(self, job: str, sums: Floats) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a") as file:
                file.write("\n" + json.dumps([job, sums.tolist()]))
        except OSError as error:
            raise CutcardError(f"cannot save progress in {self._path}: {error.strerror}") from None
