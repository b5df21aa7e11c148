"""Whose request it is, when a reverse proxy stands between."""

import ipaddress
import logging
from collections.abc import Sequence
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cutcard.house.auth.networks import LOOPBACK
from cutcard.house.auth.throttle import HIDDEN, VIA
from cutcard.web.middleware.origins import is_loopback

_NAMED_IN_SCOPE = "cutcard.named_proxy"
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
        client_address(scope) in LOOPBACK
        and is_loopback(headers.get(b"host", b""))
        and _FORWARDING.isdisjoint(headers)
        and scope["http_version"] != "1.0"  # The only sign that a bare `proxy_pass` gives.
    )


def guesser_address(scope: Scope) -> str:
    """For the password throttle, which must not take all of a proxy's clients for one person."""
    address, headers = client_address(scope), dict(scope["headers"])
    is_named, forwarded = _NAMED_IN_SCOPE in scope, headers.get(b"x-forwarded-for")
    if is_direct(scope) or (is_named and forwarded):
        return address
    last = (forwarded or headers.get(b"x-real-ip", b"")).rpartition(b",")[2]
    try:
        client = ipaddress.ip_address(last.decode().partition("%")[0].strip())
    except ValueError:
        return f"{HIDDEN}{VIA}{address}" if is_named or address in LOOPBACK else address
    return f"{client}{VIA}{address}"


class Proxies:
    """Takes the address and the scheme from `X-Forwarded-*`, if a named proxy sent them.

    One that nobody named gets a warning, since it makes all players one address. If it is on this
    machine it is still believed about TLS, so that its players' cookies stay secure.
    """

    def __init__(self, app: ASGIApp, named: Sequence[str]) -> None:
        self._app = app
        self._believing = ProxyHeadersMiddleware(cast(Any, app), list(named))
        self._warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        peer = client_address(scope)
        if peer in self._believing.trusted_hosts:
            scope[_NAMED_IN_SCOPE] = True
            return await cast(ASGIApp, self._believing)(scope, receive, send)
        headers = dict(scope.get("headers", ()))
        if headers.get(b"x-forwarded-proto") == b"https" and peer in LOOPBACK:
            scope["scheme"] = "https"
        if not self._warned and b"x-forwarded-for" in headers:
            self._warned = True
            _log.warning(
                "X-Forwarded-For is ignored; if %s is your proxy, name it with --trusted-proxy",
                peer,
            )
        return await self._app(scope, receive, send)
