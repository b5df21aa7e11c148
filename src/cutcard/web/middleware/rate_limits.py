"""How often one address may ask, make a guest, deposit and open a table, in fixed memory."""

import hashlib
import mmap
import secrets
import struct
import time
from collections.abc import Callable
from functools import lru_cache
from math import ceil
from pathlib import Path

from starlette.types import Scope

from cutcard.house.auth.networks import subscriber_of
from cutcard.rules.errors import Refusal
from cutcard.web.middleware.origins import client_address, is_direct
from cutcard.web.server.settings import (
    DEPOSITS_PER_HOUR,
    GUESTS_PER_HOUR,
    REQUESTS_PER_MINUTE,
    Settings,
)

_SECOND_NS = 10**9
_PERIODS_S = {"a minute": 60, "an hour": 3600, "a day": 86400}
_TABLES_PER_HOUR = 100
_LAB_TABLES_PER_DAY = 200
_SLOTS = 1 << 17
_SALT_BYTES = 16
_LIMIT_BYTES = 8 * _SLOTS
_FILE_BYTES = _SALT_BYTES + 5 * _LIMIT_BYTES
_FILE = "rate-limits"


class RateLimited(Refusal):
    def __init__(self, what: str, rate: str, wait_s: int) -> None:
        self.wait_s = wait_s
        wait = f"{wait_s} s" if wait_s < 120 else f"{ceil(wait_s / 60)} min"
        sentence = f"too many {what} from your address: the limit is {rate}; try again in {wait}"
        super().__init__(f"too-many-{what.replace(' ', '-')}", sentence)


def share_in(directory: Path) -> None:
    """Before the workers start."""
    # Written out in full, since a mapped hole on a full disk would kill the worker.
    (directory / _FILE).write_bytes(secrets.token_bytes(_SALT_BYTES).ljust(_FILE_BYTES, b"\0"))


class RateLimit:
    """So many a period. They may be spent at once, and come back evenly.

    All that is kept of an address is when its allowance will be whole again (the generic cell rate
    algorithm). That goes in two slots, and the earlier counts, so that to share one slot with a
    busy address costs nothing. There is no lock: workers that count at the same instant count one.
    """

    def __init__(
        self,
        what: str,
        most: int,
        period: str,
        memory: memoryview,
        slots_of: Callable[[str], tuple[int, int]],
        spares_direct: bool,
    ) -> None:
        self._what, self._rate = what, f"{most:,} {period}"
        self._cost_ns = _PERIODS_S[period] * _SECOND_NS // most if most else 0
        self._whole_ns = self._cost_ns * most
        self._whole_at = memory.cast("q")
        self._slots_of = slots_of
        self._spares_direct = spares_direct

    def take(self, scope: Scope) -> None:
        if self._spares_direct and is_direct(scope):
            return
        first, second = self._slots_of(client_address(scope))
        slots, now = self._whole_at, time.monotonic_ns()  # The one clock of the whole machine.
        whole_at = max(min(slots[first], slots[second]), now) + self._cost_ns
        if (wait_ns := whole_at - now - self._whole_ns) > 0 and self._cost_ns:
            raise RateLimited(self._what, self._rate, ceil(wait_ns / _SECOND_NS))
        slots[first] = max(slots[first], whole_at)
        slots[second] = max(slots[second], whole_at)


class RateLimits:
    def __init__(self, settings: Settings) -> None:
        memory = memoryview(_memory(settings.shared_directory))
        salt = bytes(memory[:_SALT_BYTES])  # So that nobody can pick another's slots.

        @lru_cache(maxsize=4096)
        def slots_of(address: str) -> tuple[int, int]:
            subscriber = subscriber_of(address).encode()
            digest = hashlib.blake2b(subscriber, digest_size=8, key=salt).digest()
            first, second = struct.unpack("II", digest)
            return first % _SLOTS, second % _SLOTS

        starts = iter(range(_SALT_BYTES, _FILE_BYTES, _LIMIT_BYTES))

        def limit(what: str, usual: int, period: str, given: int | None = None) -> RateLimit:
            slots = memory[next(starts) :][:_LIMIT_BYTES]
            if given is None:
                return RateLimit(what, usual, period, slots, slots_of, not settings.is_public)
            return RateLimit(what, given, period, slots, slots_of, spares_direct=False)

        self.requests = limit(
            "requests", REQUESTS_PER_MINUTE, "a minute", settings.requests_per_minute
        )
        self.guests = limit("guests", GUESTS_PER_HOUR, "an hour", settings.guests_per_hour)
        self.deposits = limit("deposits", DEPOSITS_PER_HOUR, "an hour", settings.deposits_per_hour)
        self.tables = limit("tables", _TABLES_PER_HOUR, "an hour")
        self.lab_tables = limit("lab tables", _LAB_TABLES_PER_DAY, "a day")


def _memory(shared_directory: Path | None) -> mmap.mmap:
    if shared_directory:
        with (shared_directory / _FILE).open("r+b") as file:
            return mmap.mmap(file.fileno(), _FILE_BYTES)
    memory = mmap.mmap(-1, _FILE_BYTES)
    memory.write(secrets.token_bytes(_SALT_BYTES))
    return memory
