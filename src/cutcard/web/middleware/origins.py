"""Keeps the pages of other sites away from this server, in a browser that has both open."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from starlette.types import Scope

from cutcard.rules.errors import Refusal, quoted

Headers = Mapping[bytes, bytes]

_PORT = re.compile(r":\d*\Z")


class Origins:
    """`public_urls` are written as a browser writes an `Origin`."""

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

    def check_sender(self, method: str, headers: Headers) -> None:
        """Another site may link to a page, and do nothing else. Programs send neither header."""
        if method == "GET" and headers.get(b"sec-fetch-dest") == b"document":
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
