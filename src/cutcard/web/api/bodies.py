"""What the JSON routes have in common."""

from typing import Annotated

from fastapi import Header, Response
from pydantic import BaseModel, ConfigDict, Field

from cutcard.house.storage.schema import MAX_KEY

KEY_HEADER = "Idempotency-Key"
LONGEST_KEY = 255

Key = Annotated[
    str | None,
    Header(
        alias=KEY_HEADER,
        min_length=1,
        max_length=LONGEST_KEY,
        description="The same key and body give the first answer again.",
    ),
]
Seen = Annotated[
    str | None,
    Header(
        alias="Cutcard-Stamp",
        max_length=64,
        description="The `stamp` that you last read. If it has moved on, nothing is changed.",
    ),
]
Word = Annotated[str, Field(max_length=64)]
Line = Annotated[str, Field(max_length=500)]
Number = Annotated[int, Field(ge=1, le=MAX_KEY)]  # Of a player, a grant or a line.


class Body(BaseModel):
    # Strict, so that "100", 100.5 and true are not taken for stakes.
    model_config = ConfigDict(strict=True, extra="forbid")

    def as_request(self, route: str) -> str:
        """For an `Attempt`. With no defaults in it, a field added later leaves keys matching."""
        return f"{route} {self.model_dump_json(exclude_defaults=True)}"


def as_json(answer: bytes) -> Response:
    return Response(answer, media_type="application/json")
