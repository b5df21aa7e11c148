"""Marks a test from its first answer on. The answers are its whole state."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING

from cutcard.engine.events import CardDealt, DealerCardDealt, Event, HoleCardShown
from cutcard.rules.cards import as_printed
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.game import Game
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import rulebook
from cutcard.studies.school.cases import Cases
from cutcard.studies.school.payouts import payout
from cutcard.studies.school.procedure import procedure
from cutcard.studies.school.questions import TOO_SLOW, Correction, Exercise, Question, Reply, Step
from cutcard.studies.school.terms import Answer, Test

if TYPE_CHECKING:
    from cutcard.studies.coach.coach import Coach

_COMES_BACK_AFTER = 3  # Other hands.
_MOST_RETURNS = 3


@dataclass(frozen=True, slots=True)
class Mark:
    round: int  # From 1.
    skill: str
    question: Question
    cards: str  # For a printed result, which has no felt.
    given: str
    ms: int
    correction: Correction | None
    is_repeat: bool


@dataclass(slots=True)
class Sitting:
    marks: list[Mark] = field(default_factory=list)
    round: int = 0
    rounds: int = 0  # It grows as missed hands come back.
    closing: tuple[Event, ...] = ()  # Of the round that the last answer ended, if it did.
    seen: list[Event] = field(default_factory=list)  # Of this round, before the last answer.
    step: Step | None = None  # None once the test is over.


class School:
    """For one game. It keeps the rounds that it has set, so ask the same one again."""

    def __init__(self, game: Game) -> None:
        self._game, self._book, self._cases = game, rulebook(game), Cases(game)
        self.exercise = lru_cache(maxsize=512)(self._set)

    def sit(self, test: Test, answers: Sequence[Answer]) -> Sitting:
        sitting, left = Sitting(), deque(answers)
        to_come = deque((number, 0) for number in range(test.rounds))
        while to_come:
            number, returns = to_come.popleft()
            exercise, is_missed = self.exercise(test, number), False
            sitting.round, sitting.seen = sitting.round + 1, []
            sitting.rounds = sitting.round + len(to_come)
            for step in exercise.steps:
                if not left:
                    sitting.step = step
                    return sitting
                sitting.seen += step.events
                mark = _marked(test, step, left.popleft(), sitting, returns > 0)
                is_missed |= mark.correction is not None
                sitting.marks.append(mark)
                sitting.closing = ()
            sitting.closing = exercise.closing
            if is_missed and test.drill == "strategy" and returns < _MOST_RETURNS:
                to_come.insert(_COMES_BACK_AFTER, (number, returns + 1))
        if left:
            raise Refusal("bad-answer", "there are more answers than this test has questions")
        return sitting

    def _set(self, test: Test, number: int) -> Exercise:
        random = Random(f"{test.drill} {test.seed} {number}")
        if test.drill == "payouts":
            return payout(self._cases, self._book, random)
        if test.drill == "procedure":
            case = self._cases.for_procedure(test.rounds, Random(test.seed))[number]
            return procedure(self._game, self._book, case(random), number, random)
        from cutcard.studies.school.strategy import decision  # It alone needs the solver.

        return decision(self._game, self._book, self._coach, test.kinds_at(self._game), random)

    @cached_property
    def _coach(self) -> "Coach":
        from cutcard.studies.coach.coach import Coach

        return Coach(self._game)


def _marked(test: Test, step: Step, answer: Answer, sitting: Sitting, is_repeat: bool) -> Mark:
    is_late = test.is_timed and (answer.choice == TOO_SLOW.id or answer.ms > 1000 * test.seconds)
    reply = Reply(TOO_SLOW) if is_late else _read(step.question, answer)
    given = reply.choice.label + ("" if reply.amount is None else f" {FUN.figure(reply.amount)}")
    question, correction = step.question, step.correct(reply)
    cards = _cards_in_sight(sitting.seen, question.seat) if correction else ""
    return Mark(sitting.round, step.skill, question, cards, given, answer.ms, correction, is_repeat)


def _cards_in_sight(seen: Sequence[Event], seat: int | None) -> str:
    dealt = {
        "Dealer": [e.card for e in seen if isinstance(e, DealerCardDealt | HoleCardShown)],
        f"Seat {seat}": [e.card for e in seen if isinstance(e, CardDealt) and e.seat == seat],
    }
    return " ".join(
        f"{who}: {' '.join(map(as_printed, cards))}." for who, cards in dealt.items() if cards
    )


def _read(question: Question, answer: Answer) -> Reply:
    choice = next((each for each in question.choices if each.id == answer.choice), None)
    if choice is None:
        raise Refusal("bad-answer", f"{quoted(answer.choice)} is no answer to this question")
    if not answer.amount.strip() or choice.amount == "none":
        if choice.amount == "needed":
            raise Refusal("bad-amount", "enter the amount first")
        return Reply(choice)
    try:
        return Reply(choice, FUN.read(answer.amount))
    except Refusal:  # Its advice names a currency, and the school has none.
        advice = f"write one such as {FUN.figure(3750)}"
        raise Refusal(
            "bad-amount", f"{quoted(answer.amount)} is no clear amount; {advice}"
        ) from None
