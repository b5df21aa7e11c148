"""Addresses of web pages, in the form in which a browser compares them."""

import re

from pydantic import HttpUrl, ValidationError

_ORIGIN = re.compile(r"https?://[\w.:\[\]-]+")
# All that `frame-ancestors` can express, with a host no longer than DNS allows.
_FRAME_SOURCE = re.compile(r"https?://(?=[^:]{1,253}(:|$))[a-z\d-]+(\.[a-z\d-]+)*\.?(:\d+)?")


def address_of(typed: str) -> str | None:
    """In lower case and punycode, and without the scheme's own port. None if it is not one."""
    try:
        return str(HttpUrl(typed))
    except ValidationError:
        return None


def origin_of(typed: str) -> str | None:
    """None unless it is a scheme, a host and perhaps a port, with no path."""
    origin = (address_of(typed) or "").removesuffix("/")
    return origin if _ORIGIN.fullmatch(origin) else None


def fault_of(typed: str) -> str | None:
    """Why it cannot be a site's origin, as the rest of a sentence about it."""
    if origin := origin_of(typed):
        sentence = "needs a host of letters, digits, dots and hyphens, or browsers will not frame"
        return None if _FRAME_SOURCE.fullmatch(origin) else f"{sentence} the games there"
    if not typed.lower().startswith(("http://", "https://")):
        return "must start with https:// or http://"
    scheme, _, rest = (address_of(typed) or typed).partition("://")
    host = rest.partition("/")[0]
    if "*" in host:
        return "has a wildcard; list each origin in full"
    if "@" in host:
        return "has a user name or password; leave that out"
    if origin := origin_of(f"{scheme}://{host}"):
        return f"is the address of a page; give only its origin, {origin}"
    return "is not an origin, such as https://example.com or http://localhost:8080"
