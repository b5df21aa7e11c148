"""The coach's advice."""

from functools import lru_cache

from cutcard.maths.work import Work
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.coach.coach import Coach
from cutcard.studies.coach.coaching import Coaching
from cutcard.studies.coach.observation import Observation


def advise(question: tuple[str, str, Observation], _: Work) -> Coaching:
    source, name, sight = question
    return _coach(source, name).look(sight)


@lru_cache(maxsize=16)
def _coach(source: str, name: str) -> Coach:
    return Coach(RuleFile.parse(source, name).game)
