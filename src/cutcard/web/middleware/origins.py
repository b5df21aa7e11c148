"""Where a request comes from: which site's page sent it, and whose it is behind a proxy."""

import ipaddress
import logging
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cutcard.house.auth.networks import LOOPBACK
from cutcard.house.auth.throttle import HIDDEN, VIA
from cutcard.rules.errors import Refusal, quoted

Headers = Mapping[bytes, bytes]

# The pages behind a site's links. Each tells the browser which origins may frame it.
LAUNCHES, REPLAYS = "/launch/", "/replay/"

_PORT = re.compile(r":\d*\Z")
_NAMED_IN_SCOPE = "cutcard.named_proxy"
_FORWARDING = frozenset(
    b"forwarded via x-forwarded-for x-forwarded-host x-forwarded-proto x-real-ip".split()
)

_log = logging.getLogger(__name__)


class Origins:
    """Keeps other sites' pages away. `public_urls` are written as browsers write an `Origin`."""

    def __init__(self, public_urls: Sequence[str]) -> None:
        self._public = {url.encode() for url in public_urls}
        self._names = {_name_in(url.partition(b"://")[2]) for url in self._public}

    def check_host(self, headers: Headers) -> None:
        """Anyone can point a name of their own at this server, and their page could then read it.

        An IP address or a loopback name cannot be pointed elsewhere.
        """
        host = headers.get(b"host", b"localhost")  # Every browser sends one.
        name = _name_in(host)
        if not (name in self._names or is_loopback(host) or _ip_in(name)):
            raise Refusal(
                "unknown-host",
                f"this server does not answer to the name {quoted(name)}; use its IP address or, "
                "if that name is yours, give the address that players open as --public-url",
            )

    def check_sender(self, method: str, path: str, headers: Headers) -> None:
        """Another site may link to a page, and do nothing else. Programs send neither header."""
        use = headers.get(b"sec-fetch-dest")
        is_framed = use == b"iframe" and path.startswith((LAUNCHES, REPLAYS))
        if method == "GET" and (use == b"document" or is_framed):
            return
        if headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site"):
            raise Refusal("cross-origin", "this request came from another site's page")
        origin = headers.get(b"origin")
        if origin and not (
            origin in self._public or origin.partition(b"://")[2] == headers.get(b"host")
        ):
            raise Refusal(
                "cross-origin",
                f"this request came from a page at {quoted(origin.decode('latin-1'))}; "
                "if that is this server's address, give it as --public-url",
            )

    def note_tls(self, scope: Scope, headers: Headers) -> None:
        """So that cookies are secure behind a proxy that does not say that it took off TLS."""
        if b"https://" + headers.get(b"host", b"") in self._public:
            scope["scheme"] = "https"


@lru_cache(maxsize=64)
def is_loopback(host: bytes) -> bool:
    name = _name_in(host)
    ip = _ip_in(name)
    return ip.is_loopback if ip else f".{name}".endswith(".localhost")


def _name_in(host: bytes) -> str:
    return _PORT.sub("", host.decode("latin-1")).lower().removesuffix(".")


def _ip_in(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def own_origin(request: Request) -> str:
    """For a link that others will open: a public address, if the server has one."""
    here = f"{request.url.scheme}://{request.url.netloc}"
    public = request.app.state.settings.public_urls
    return str(public[0]) if public and here not in public else here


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
