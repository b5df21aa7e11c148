"""Whose request it is, when a reverse proxy stands between."""

import logging
from collections.abc import Sequence
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cutcard.web.origins import is_loopback

_LOOPBACK = ("127.0.0.1", "::1")
_FORWARDING = frozenset(
    b"forwarded via x-forwarded-for x-forwarded-host x-forwarded-proto x-real-ip".split()
)

_log = logging.getLogger(__name__)


def client_address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else "unknown"


def is_direct(scope: Scope) -> bool:
    """Whether it is from this machine and to this machine, with no sign of a proxy between."""
    headers = dict(scope["headers"])
    return (
        client_address(scope) in _LOOPBACK
        and is_loopback(headers.get(b"host", b""))
        and _FORWARDING.isdisjoint(headers)
        and scope["http_version"] != "1.0"  # The only sign that a bare `proxy_pass` gives.
    )


def behind(app: ASGIApp, proxies: Sequence[str]) -> ASGIApp:
    """Takes the address and the scheme from `X-Forwarded-*`, if one of these sent them."""
    if proxies:
        return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), list(proxies)))
    return _NoProxy(app)


class _NoProxy:
    """Warns once, since a proxy that nobody named makes all players one address.

    One on this machine is still believed about TLS, so that its players' cookies stay secure.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        if headers.get(b"x-forwarded-proto") == b"https" and client_address(scope) in _LOOPBACK:
            scope["scheme"] = "https"
        if not self._warned and b"x-forwarded-for" in headers:
            self._warned = True
            _log.warning(
                "X-Forwarded-For is ignored; if %s is your proxy, name it with --trusted-proxy",
                client_address(scope),
            )
        await self._app(scope, receive, send)
