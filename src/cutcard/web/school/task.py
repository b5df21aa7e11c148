"""Marks a pupil's answers, in a worker process."""

from dataclasses import dataclass
from functools import lru_cache

from cutcard.engine.events import Event
from cutcard.maths.work import Work
from cutcard.rules.files.rule_file import RuleFile
from cutcard.studies.school.exam import Mark, School
from cutcard.studies.school.questions import Question
from cutcard.studies.school.result import Result, Score, result_of, score_of
from cutcard.studies.school.terms import Answer, Test


@dataclass(frozen=True, slots=True)
class Standing:
    """All that the page is told. It has no card or answer that is still to come."""

    mark: Mark | None  # Of the last answer.
    score: Score
    round: int
    rounds: int
    closing: tuple[Event, ...]  # Of the round that the last answer ended, if it did.
    seen: tuple[Event, ...]  # Of this round, for a page that has just been loaded.
    is_new_round: bool
    events: tuple[Event, ...]
    question: Question | None
    result: Result | None  # In place of a question, at the end.


def mark(asked: tuple[str, str, Test, list[Answer]], _: Work) -> Standing:
    source, name, test, answers = asked
    sitting = _school(source, name).sit(test, answers)
    marks, step = sitting.marks, sitting.step
    return Standing(
        mark=marks[-1] if marks else None,
        score=score_of(marks),
        round=sitting.round,
        rounds=sitting.rounds,
        closing=sitting.closing,
        seen=tuple(sitting.seen),
        is_new_round=not marks or marks[-1].round < sitting.round,
        events=step.events if step else (),
        question=step.question if step else None,
        result=None if step else result_of(marks),
    )


def warm_up(*_: object) -> None:
    """Its imports are the work."""


@lru_cache(maxsize=16)
def _school(source: str, name: str) -> School:
    return School(RuleFile.parse(source, name).game)
