"""Refusals that say which fields are at fault, so that a form can show each in its place."""

from collections.abc import Mapping

from cutcard.rules.errors import Refusal


class Mistakes(Refusal):
    def __init__(self, code: str, fields: Mapping[str, str]) -> None:
        super().__init__(code, next(iter(fields.values())))
        self.fields = dict(fields)


def line_of_text(field: str, typed: str, longest: int) -> str:
    """With its spacing tidied. It may be empty."""
    text = " ".join(typed.split())
    if len(text) > longest:
        raise Mistakes("bad-text", {field: f"a {field} is at most {longest} characters"})
    if any(char < " " or "\ud800" <= char <= "\udfff" for char in text):
        raise Mistakes("bad-text", {field: f"this {field} has a character that is not text"})
    return text
