"""Forms on their way in, and on their way back out with what was typed and what is wrong."""

import re
import secrets
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BeforeValidator
from starlette.datastructures import ImmutableMultiDict, UploadFile

from cutcard.house.mistakes import Mistakes
from cutcard.rules.errors import CutcardError, Refusal, quoted
from cutcard.rules.money import Currency
from cutcard.web.api.bodies import Number
from cutcard.web.problems import Failure

_Value = TypeVar("_Value")

# A page's list of sites sends nothing for "any".
ChosenSite = Annotated[Number | None, BeforeValidator(lambda sent: sent or None)]


class FormValues:
    """A field that cannot be read gives a stand-in, and `check` then names them all together."""

    def __init__(self, fields: ImmutableMultiDict[str, UploadFile | str] | None = None) -> None:
        self.fields = fields or ImmutableMultiDict()
        self._mistakes: dict[str, str] = {}

    def all(self, name: str) -> list[str]:
        return [value for value in self.fields.getlist(name) if isinstance(value, str)]

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def read(self, name: str, reader: Callable[[str], _Value], stand_in: _Value) -> _Value:
        try:
            return reader(self.text(name))
        except CutcardError as error:
            self._mistakes[name] = str(error)
            return stand_in

    def optional(self, name: str, reader: Callable[[str], _Value]) -> _Value | None:
        return self.read(name, reader, None) if self.text(name).strip() else None

    def amount(self, name: str, currency: Currency) -> int:
        return self.read(name, currency.read, 0)

    def file(self, name: str) -> tuple[bytes, str]:
        """Its content and its name."""
        upload = self.fields.get(name)
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise Mistakes("no-file", {name: "choose a file"})
        return upload.file.read(), upload.filename

    def check(self) -> None:
        mistakes, self._mistakes = self._mistakes, {}
        if mistakes:
            raise Mistakes("bad-request", mistakes)


async def _values(request: Request) -> AsyncIterator[FormValues]:
    if request.method == "GET":
        yield FormValues(ImmutableMultiDict(request.query_params.multi_items()))
    else:
        async with request.form() as fields:  # Closes the files of an upload afterwards.
            yield FormValues(fields)


TheValues = Annotated[FormValues, Depends(_values)]


def whole_number(typed: str) -> int:
    if not (match := re.fullmatch(r"#?(\d{1,18})", typed.strip())):
        raise Refusal("bad-request", f"{quoted(typed)} is not a whole number")
    return int(match[1])


def player_number(typed: str) -> int:
    """Bare, or as the pages write it."""
    return whole_number(re.sub(r"(?i)^\s*player", "", typed) or typed)


def day(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise Refusal("bad-request", f"{quoted(typed)} is not a day, such as 2030-12-31") from None


@dataclass(frozen=True)
class Form:
    """One form of a page, as its template draws it."""

    action: str
    csrf: str
    typed: FormValues | None = None  # If it is the one that was sent.
    failure: Failure | None = None
    seen: str | None = None  # What was typed keeps its stamp, so mending a slip does not renew it.
    key: str = field(default_factory=secrets.token_hex)  # So that a double click counts once.

    def value(self, name: str, otherwise: object = "") -> object:
        return self.typed.text(name) if self.typed else otherwise

    def is_chosen(self, name: str, value: str, otherwise: bool = False) -> bool:
        return value in self.typed.all(name) if self.typed else otherwise

    @property
    def mistakes(self) -> dict[str, str]:
        fields = self.failure.members.get("fields") if self.failure else None
        return fields if isinstance(fields, dict) else {}
