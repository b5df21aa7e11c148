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
        "frame-ancestors 'self'",  # The office frames a round's replay.
    ]
)
_ALWAYS: list[Header] = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"SAMEORIGIN"),
]
_OVER_TLS: list[Header] = [*_ALWAYS, (b"strict-transport-security", b"max-age=31536000")]


def completed(headers: Iterable[Header], scheme: str, request_id: str) -> list[Header]:
    own = list(headers)
    # Files are checked again on each use, so an upgrade never mixes old and new.
    caching = b"no-cache" if b"etag" in dict(own) else b"no-store"
    return [
        *own,
        *(_OVER_TLS if scheme == "https" else _ALWAYS),
        (b"cache-control", caching),
        # For a client to set `expires_at` by. A proxy may put its own clock in `Date`.
        (b"cutcard-time", now().isoformat(timespec="milliseconds").encode()),
        (b"x-request-id", request_id.encode()),
    ]
