"""Sits a test without a server."""

from pydantic import TypeAdapter

from cutcard.rules.files.rule_file import find_rule_file
from cutcard.studies.school.questions import Reply
from cutcard.studies.school.terms import Answer, Test
from cutcard.web.school.task import Standing, mark

_STANDING = TypeAdapter(Standing)


class Pupil:
    def __init__(self, game="bust-bonus", drill="procedure", seed="1", **terms):
        self._source = find_rule_file(game).read_text(encoding="utf-8")
        self._test = Test(drill=drill, seed=str(seed), **{"rounds": 8} | terms)
        self.answers = []
        self.standing = self._ask(self.answers)

    def _ask(self, answers):
        standing = mark((self._source, "game.toml", self._test, answers), None)
        return _STANDING.dump_python(standing, mode="json")

    def would_get(self, *answer):
        """The correction, if any. The test stays where it is."""
        return self._ask([*self.answers, Answer(*answer)])["mark"]["correction"]

    def answer(self, *answer):
        self.standing = self._ask([*self.answers, Answer(*answer)])
        self.answers.append(Answer(*answer))
        return self.standing["mark"]["correction"]


def right_reply(step):
    """By asking the examiner, for a test that is about something else."""
    replies = [Reply(c) for c in step.question.choices if c.amount != "needed"]
    if right := next((reply for reply in replies if not step.correct(reply)), None):
        return right
    verb, amount = step.correct(replies[0]).right.split()
    choice = next(each for each in step.question.choices if each.label == verb)
    return Reply(choice, int(amount.replace(",", "").replace(".", "")))
