"""What a player is shown of a round, both as a view and as the JSON that is stored and sent."""

from functools import cached_property
from typing import Self

import orjson
from pydantic import TypeAdapter

from cutcard.engine.view import View

_VIEW = TypeAdapter(View)


class Shown:
    """Reading or writing the JSON costs as much as playing the action, so neither is done twice."""

    def __init__(self, json: str, finished: bool) -> None:
        self.json = json
        self.finished = finished

    @classmethod
    def of(cls, view: View) -> Self:
        """The same bytes as pydantic would write, sooner. Only a `Decimal` needs the default."""
        shown = cls(orjson.dumps(view, default=str).decode(), view.finished)
        shown.view = view
        return shown

    @cached_property
    def view(self) -> View:
        return _VIEW.validate_json(self.json)
