"""Slows the guessing of passwords. The count is in the database, so every worker shares it."""

from collections.abc import Iterator
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from cutcard.house.auth.networks import LOOPBACK, site_of, subscriber_of
from cutcard.house.auth.tokens import hashed
from cutcard.house.storage.schema import now, sign_in_attempts
from cutcard.rules.errors import Refusal

WINDOW = timedelta(minutes=15)
# Behind a proxy that nobody named, an address is written "CLIENT via PROXY".
VIA = " via "
HIDDEN = "someone"  # A client whose proxy gives no address.


class _Most(NamedTuple):
    for_a_name: int
    in_all: int | None


# Each circle lies inside the next and is stopped sooner, so it cannot lock out those around it.
_SUBSCRIBER = _Most(5, 20)
_SITE = _Most(15, 100)
_OTHER_PROXY = _Most(30, 200)  # It may be a guesser who makes up the addresses.
_LOCAL_PROXY = _Most(30, None)
_EVERYONE = _Most(50, None)


class Throttled(Refusal):
    def __init__(self, wait: timedelta) -> None:
        self.wait_s = ceil(wait.total_seconds())
        sentence = f"too many sign-ins have failed; try again in {ceil(self.wait_s / 60)} min"
        super().__init__("too-many-attempts", sentence)


def count_attempt(db: Connection, name: str, address: str, realm: str) -> dict[str, object]:
    """Before the password is checked, so that guesses sent together are all counted."""
    attempts = sign_in_attempts.c
    db.execute(delete(sign_in_attempts).where(attempts.created_at <= now() - WINDOW))
    latest = select(attempts.created_at).order_by(attempts.created_at.desc()).limit(1)
    path, waits = "", []
    for circle, most in _circles(address, realm):
        path += f"{circle};"
        inside = latest.where(attempts.address.startswith(path, autoescape=True))
        named = inside.filter_by(name_sha256=hashed(name))
        for alike, limit in ((named, most.for_a_name), (inside, most.in_all)):
            if limit and (oldest := db.scalar(alike.offset(limit - 1))):
                waits.append(oldest + WINDOW - now())
    if waits:
        raise Throttled(max(waits))
    attempt: dict[str, object] = {"name_sha256": hashed(name), "address": path}
    db.execute(insert(sign_in_attempts), attempt)
    return attempt


def forgive(db: Connection, attempt: dict[str, object]) -> None:
    """With the earlier ones of that name from that address."""
    db.execute(delete(sign_in_attempts).filter_by(**attempt))


def _circles(address: str, realm: str) -> Iterator[tuple[str, _Most]]:
    """From the widest inwards."""
    yield realm, _EVERYONE
    client, _, proxy = address.partition(VIA)
    if proxy in LOOPBACK:
        yield "local proxy", _LOCAL_PROXY
    elif proxy:  # Under its site's name, so that no site can guess both as a proxy and as itself.
        yield site_of(proxy), _OTHER_PROXY
    if client != HIDDEN:
        yield site_of(client), _SITE
        yield subscriber_of(client), _SUBSCRIBER
