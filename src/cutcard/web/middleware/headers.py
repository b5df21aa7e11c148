"""The headers of every response."""

from collections.abc import Iterable

from cutcard.house.storage.schema import now

Header = tuple[bytes, bytes]

_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "connect", "frame")),
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors {}",
    ]
)
_NEVER_FRAMED: list[Header] = [
    (b"content-security-policy", _POLICY.format("'none'").encode()),
    (b"x-frame-options", b"DENY"),
]
_ALWAYS: list[Header] = [
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_OVER_TLS: list[Header] = [*_ALWAYS, (b"strict-transport-security", b"max-age=31536000")]


def framed_by(*origins: str) -> dict[str, str]:
    """The headers of a page that these may put in a frame. No other page can be."""
    return {"content-security-policy": _POLICY.format(" ".join(origins))}


def completed(headers: Iterable[Header], scheme: str, request_id: str) -> list[Header]:
    own = list(headers)
    names = dict(own)
    # Files are checked again on each use, so an upgrade never mixes old and new.
    caching = b"no-cache" if b"etag" in names else b"no-store"
    return [
        *own,
        *(() if b"content-security-policy" in names else _NEVER_FRAMED),
        *(_OVER_TLS if scheme == "https" else _ALWAYS),
        (b"cache-control", caching),
        # For a client to set `expires_at` by. A proxy may put its own clock in `Date`.
        (b"cutcard-time", now().isoformat(timespec="milliseconds").encode()),
        (b"x-request-id", request_id.encode()),
    ]
