"""Refuses a request that is foreign, too frequent, too large or too deep, before any route."""

import json
import re
from itertools import accumulate

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutcard.rules.errors import Refusal
from cutcard.web.middleware.origins import Headers, Origins
from cutcard.web.middleware.rate_limits import RateLimits
from cutcard.web.problems import answer, refused
from cutcard.web.server.settings import Settings

BODY_IN_SCOPE = "cutcard.body"

# A page needs dozens of files and cannot ask for one again; a failed health check drops a server.
# None of them holds a secret or changes anything.
_FOR_ANYONE = ("/static/", "/fonts/", "/healthz")
_UPLOADS = re.compile(r"(/api/v1)?/office/(games/[^/]+/)?versions")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")


class Guards:
    """Starlette has a body limit of its own, but it refuses in plain text, not as a problem."""

    def __init__(self, app: ASGIApp, settings: Settings, rate_limits: RateLimits) -> None:
        self._app = app
        self._settings = settings
        self._origins = Origins(settings.public_urls)
        self._requests = rate_limits.requests
        self._posts = {
            "/api/v1/guests": rate_limits.guests,
            "/api/v1/deposits": rate_limits.deposits,
            "/api/v1/tables": rate_limits.tables,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        self._origins.note_tls(scope, headers)
        try:
            if not scope["path"].startswith(_FOR_ANYONE):
                self._admit(scope, headers)
            scope[BODY_IN_SCOPE] = await self._body(scope, headers, receive)
        except Refusal as refusal:
            return await answer(Request(scope), refused(refusal))(scope, receive, send)
        except ClientDisconnect:
            return None
        unread = [{"type": "http.request", "body": scope[BODY_IN_SCOPE]}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)

    def _admit(self, scope: Scope, headers: Headers) -> None:
        # These come first, so that a foreign page cannot use up its visitor's rate limits.
        if scope["path"] != "/metrics":  # It has a stricter check, and scrapers use inside names.
            self._origins.check_host(headers)
        self._origins.check_sender(scope["method"], scope["path"], headers)
        self._requests.take(scope)
        # The router's patterns also match a path with a newline after it.
        if scope["method"] == "POST" and (posts := self._posts.get(scope["path"].rstrip())):
            posts.take(scope)

    async def _body(self, scope: Scope, headers: Headers, receive: Receive) -> bytes:
        settings = self._settings
        if _UPLOADS.fullmatch(scope["path"]):
            return await _read(receive, headers, "a rule file", settings.max_rule_file_bytes)
        has_draft = scope["path"].startswith("/lab/")
        most = settings.max_rule_file_bytes if has_draft else settings.max_body_bytes
        body = await _read(receive, headers, "a body", most)
        is_json = b"json" in headers.get(b"content-type", b"").lower()
        if is_json and is_deeper(body, settings.max_nesting):
            sentence = f"a body's lists and objects nest at most {settings.max_nesting} deep"
            raise Refusal("body-too-deep", sentence)
        return body


async def _read(receive: Receive, headers: Headers, what: str, most: int) -> bytes:
    """Reads nothing of a body that says it is too large, and a chunked one only to the limit."""
    body, declared = bytearray(), int(headers.get(b"content-length", 0))
    while max(declared, len(body)) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= most:
            return bytes(body)
    raise Refusal("body-too-large", f"{what} is at most {most} bytes")


def is_deeper(body: bytes, most: int) -> bool:
    if body.count(b"[") + body.count(b"{") <= most:
        return False
    text = _STRING.sub("", body.decode(json.detect_encoding(body), "replace"))
    steps = (1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(text))
    return any(depth > most for depth in accumulate(steps))
