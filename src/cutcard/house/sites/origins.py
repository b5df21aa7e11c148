"""Addresses of web pages, in the form in which a browser compares them."""

import re

from pydantic import HttpUrl, ValidationError

_ORIGIN = re.compile(r"https?://[\w.:\[\]-]+")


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
