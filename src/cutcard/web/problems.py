"""Every failure as `application/problem+json` (RFC 9457): a stable code, and a sentence."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from cutcard.house.database import DatabaseUnavailable
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.money import FUN

MEDIA_TYPE = "application/problem+json"

_STATUS_BY_CODE = {
    "not-signed-in": HTTPStatus.UNAUTHORIZED,
    "not-enough-money": HTTPStatus.PAYMENT_REQUIRED,
    "no-such-game": HTTPStatus.NOT_FOUND,
    "no-such-round": HTTPStatus.NOT_FOUND,
    "round-open": HTTPStatus.CONFLICT,
    "round-over": HTTPStatus.CONFLICT,
    "rules-changed": HTTPStatus.CONFLICT,
    "stale-step": HTTPStatus.CONFLICT,
}
# Spelled out, because Python renames some of these phrases from one version to the next.
_CODE_BY_STATUS = {404: "not-found", 405: "method-not-allowed", 413: "body-too-large"}

_log = logging.getLogger(__name__)


class Problem(BaseModel):
    """Amounts in the sentence come as further members too, in minor units: `missing`, `max`."""

    model_config = ConfigDict(extra="allow")

    status: int
    title: str
    code: str
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Refused. Nothing has changed.",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, **amounts: int
) -> Response:
    title = HTTPStatus(status).phrase
    body = {"status": status, "title": title, "code": code, "detail": detail, **amounts}
    return Response(json.dumps(body), status, headers, MEDIA_TYPE)


def answer_with_problems(app: FastAPI) -> None:
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(DatabaseUnavailable)(_unavailable)


async def _refused(_: Request, refusal: Refusal) -> Response:
    status = _STATUS_BY_CODE.get(refusal.code, HTTPStatus.UNPROCESSABLE_ENTITY)
    headers = {"WWW-Authenticate": "Bearer"} if status is HTTPStatus.UNAUTHORIZED else None
    sentence = refusal.sentence(FUN.write)
    detail = f"{sentence[0].upper()}{sentence[1:]}{'' if sentence.endswith('?') else '.'}"
    return problem(status, refusal.code, detail, headers, **refusal.amounts)


async def _malformed(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid" or first["loc"] == ("body",):
        detail = "The body must be a JSON object, sent as application/json."
    elif first["type"] == "extra_forbidden":
        detail = f"This request has no field {quoted(first['loc'][-1])}."
    elif first["loc"][-1] == "amount" and first["type"] == "int_type":
        detail = f"An amount is a whole number of minor units, not {quoted(first['input'])}."
    else:
        detail = f"{'.'.join(map(str, first['loc'][1:]))}: {first['msg']}."
    return problem(HTTPStatus.UNPROCESSABLE_ENTITY, "bad-request", detail)


async def _http_error(_: Request, error: HTTPException) -> Response:
    # The parser gives up on a number of thousands of digits, or on nesting without end.
    unreadable = error.status_code == HTTPStatus.BAD_REQUEST
    detail = "The body is not text, or has a number too long or nesting too deep to read"
    code = _CODE_BY_STATUS.get(error.status_code, "bad-request")
    return problem(
        error.status_code, code, f"{detail if unreadable else error.detail}.", error.headers
    )


async def _unavailable(_: Request, error: DatabaseUnavailable) -> Response:
    _log.error("the database is unavailable: %s", error)
    detail = "The house cannot reach its books just now. Send the same request again."
    return problem(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail, {"Retry-After": "1"})
