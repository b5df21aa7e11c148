"""Run as a process: questions for the coach in on stdin, and its answers out on stdout."""

import pickle
import sys
from contextlib import suppress
from functools import lru_cache

from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.coach import Coach


@lru_cache(maxsize=16)
def _coach(source: str, name: str) -> Coach:
    return Coach(RuleFile.parse(source, name).game)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):  # The server has gone, however it went.
        while True:
            source, name, sight = pickle.load(sys.stdin.buffer)
            pickle.dump(_coach(source, name).look(sight), sys.stdout.buffer)
            sys.stdout.buffer.flush()
