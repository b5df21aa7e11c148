"""The errors that bad input raises. Each has a stable code and a sentence for a person."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class CutcardError(ValueError):
    """Something that a user gave us cannot be used. Nothing has changed."""

    code = "bad-input"


class RuleError(CutcardError):
    """A rule file cannot be found, or has a mistake in it."""

    code = "bad-rules"


class Refusal(CutcardError):
    """The table does not accept a bet or an action.

    Money stands in the sentence as `{name}` and beside it in `amounts`, in minor units, because
    only the caller knows the currency to write it in.
    """

    def __init__(self, code: str, sentence: str, **amounts: int) -> None:
        super().__init__(code, sentence)
        self.code = code
        self.amounts = amounts
        self._sentence = sentence

    def sentence(self, write_amount: Callable[[int], str]) -> str:
        sentence = self._sentence
        for name, amount in self.amounts.items():
            sentence = sentence.replace(f"{{{name}}}", write_amount(amount))
        return sentence

    def written_by(self, write_amount: Callable[[int], str]) -> "Refusal":
        """The same refusal, with its amounts written into its sentence."""
        return Refusal(self.code, self.sentence(write_amount), **self.amounts)

    def __str__(self) -> str:
        return self.sentence(str)


def quoted(value: object) -> str:
    """A user's value as TOML or JSON spells it, cut short enough to stand in a message."""
    match value:
        case bool():
            return str(value).lower()
        case None:
            return "null"
        case dict():
            return "a table"
        case list() | tuple():
            return "a list" if value else "an empty list"
    text = repr(value)[1:-1] if isinstance(value, str) else str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[object], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """`1 deck`, or `6 decks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """What to write in place of a word that is not one of `known`."""
    choices = list(known)
    close = get_close_matches(word[:_LONGEST_QUOTE].lower(), choices, n=1, cutoff=0.7)
    return f"did you mean {close[0]}?" if close else f"use {listed(choices)}"
