"""What a finished test comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cutcard.studies.school.exam import Mark


class Score(NamedTuple):
    right: int
    asked: int

    @property
    def percent(self) -> int:
        """Rounded down, so that only no mistake at all is 100."""
        return 100 * self.right // self.asked


@dataclass(frozen=True, slots=True)
class Result:
    score: Score
    by_skill: dict[str, Score]
    mistakes: list[Mark]
    cost_to_house: int
    cost_to_players: int
    seconds: float  # Spent in answering.
    answers: int


def score_of(marks: Sequence[Mark]) -> Score:
    """A hand that has come back counts only the first time."""
    firsts = [mark for mark in marks if not mark.is_repeat]
    return Score(sum(mark.correction is None for mark in firsts), len(firsts))


def result_of(marks: Sequence[Mark]) -> Result:
    skills = dict.fromkeys(mark.skill for mark in marks)
    costs = [mark.correction.cost.house for mark in marks if mark.correction]
    return Result(
        score=score_of(marks),
        by_skill={skill: score_of([m for m in marks if m.skill == skill]) for skill in skills},
        mistakes=[mark for mark in marks if mark.correction],
        cost_to_house=sum(cost for cost in costs if cost > 0),
        cost_to_players=-sum(cost for cost in costs if cost < 0),
        seconds=sum(mark.ms for mark in marks) / 1000,
        answers=len(marks),
    )
