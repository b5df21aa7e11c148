"""What the JSON routes have in common."""

from dataclasses import replace
from typing import Annotated

from fastapi import Header, Response
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from cutcard.house.storage.schema import MAX_KEY
from cutcard.house.tables.idempotency import Attempt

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

    def attempt(self, key: str | None, route: str, token: str | None = None) -> Attempt:
        # Without the defaults, a field added in a later release leaves stored keys matching.
        return Attempt(key, f"{route} {self.model_dump_json(exclude_defaults=True)}", token)


class Order(Body):
    """A request that can move money."""

    expires_at: Annotated[
        AwareDatetime | None,
        Field(strict=False, description="Refuse it from then on, unless it has been carried out."),
    ] = None

    def attempt(self, key: str | None, route: str, token: str | None = None) -> Attempt:
        return replace(super().attempt(key, route, token), expires_at=self.expires_at)


def as_json(answer: bytes) -> Response:
    return Response(answer, media_type="application/json")
