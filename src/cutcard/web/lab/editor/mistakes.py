"""A draft's mistakes, each with the key and the line that it is at."""

import re
from dataclasses import dataclass

from cutcard.rules.errors import RuleError
from cutcard.rules.files.rewriting import line_of
from cutcard.rules.limits import MAX_LIMIT_MINOR, MOST_CHIPS
from cutcard.rules.section import KeyPath
from cutcard.web.lab.bodies import Draft
from cutcard.web.lab.editor.controls import DOUBT_MARK, doubt_about, shown_amount
from cutcard.web.lab.editor.labels import CHOICES, LABELS, choice_in_words

_MOST_PLACED = 12  # To find a line is to read the whole file again.
_KEYED = re.compile(r"((?!not valid TOML)[^.:\[]+(?:\.[^.:\[]+|\[\d+\])*): (.*)")
_DOUBTED = re.compile(rf'"(.+){re.escape(DOUBT_MARK)}" is not odds;.*')
_CHOICE = re.compile(r'(?:(\w+) = )?"([\w-]+)"')
_KEY = re.compile(r'(?<!["\w])([a-z]+(?:_[a-z]+)+)\b(?: = (\d+))?')


@dataclass(frozen=True)
class PlacedMistake:
    key: KeyPath  # Empty if it is the file as a whole that cannot be read.
    line: int | None
    problem: str

    @property
    def in_form_words(self) -> str:
        """The problem for someone who sees labels and amounts, and no keys or minor units."""
        if "limits" in self.key[:1] + self.key[2:3]:
            return self._in_amounts
        problem = re.sub(r'^"" [^;]*', "this is empty", self.problem)
        problem = re.sub(r"\bnth = \{.*?\}", f"“{LABELS['nth']}”", problem)
        return _KEY.sub(_labelled, _CHOICE.sub(self._choice, problem)) if self.key else problem

    @property
    def _in_amounts(self) -> str:
        if "minor units" not in self.problem:
            return re.sub(r"\b\d{1,18}\b", lambda found: shown_amount(int(found[0])), self.problem)
        if "chips" in self.key:
            return f"give 1 to {MOST_CHIPS} amounts with spaces between, such as 1 5 25"
        return f"give an amount from {shown_amount(1)} to {shown_amount(MAX_LIMIT_MINOR)}"

    def _choice(self, found: re.Match[str]) -> str:
        words = CHOICES.get(found[1] or str(self.key[-1]), {}).get(found[2])
        return f"“{words}”" if words else found[0]


def _labelled(found: re.Match[str]) -> str:
    if found[1] not in LABELS:
        return found[0]
    choice = f": {choice_in_words(found[1], int(found[2]))}" if found[2] else ""
    return f"“{LABELS[found[1]]}{choice}”"


def mistakes_in(draft: Draft, error: RuleError) -> list[PlacedMistake]:
    """A `RuleError` has a line for each, as `file: key: problem`."""
    reports = str(error).removeprefix(f"{draft.name}: ").split(f"\n{draft.name}: ")
    return [_placed(draft.source, report) for report in reports[:_MOST_PLACED]]


def _with_its_doubt(problem: str) -> str:
    """For odds that the form marked as doubtful, the reason why it did."""
    found = _DOUBTED.fullmatch(problem)
    return (found and doubt_about(found[1])) or problem


def _placed(source: str, report: str) -> PlacedMistake:
    if found := _KEYED.fullmatch(report):
        parts = re.findall(r"\[(\d+)\]|([^.\[]+)", found[1])
        key = tuple(int(place) - 1 if place else name for place, name in parts)
        return PlacedMistake(key, line_of(source, key), _with_its_doubt(found[2]))
    if at := re.search(r"\(at line (\d+)", report):
        return PlacedMistake((), int(at[1]), report)
    last_line = source.rstrip().count("\n") + 1
    return PlacedMistake((), last_line if "(at end of document)" in report else None, report)
