"""How often one address may ask, make a guest and deposit, counted in memory of a fixed size."""

import hashlib
import ipaddress
import mmap
import secrets
import struct
import time
from collections.abc import Callable
from functools import lru_cache
from math import ceil
from pathlib import Path

from cutcard.rules.errors import Refusal
from cutcard.web.settings import Settings

_SECOND_NS = 10**9
_PERIODS_NS = {"a minute": 60 * _SECOND_NS, "an hour": 3600 * _SECOND_NS}
_SLOTS = 1 << 17
_SALT_BYTES = 16
_ALLOWANCE_BYTES = 8 * _SLOTS
_FILE_BYTES = _SALT_BYTES + 3 * _ALLOWANCE_BYTES
_FILE = "allowances"


class TooOften(Refusal):
    def __init__(self, what: str, rate: str, wait_s: int) -> None:
        self.wait_s = wait_s
        wait = f"{wait_s} s" if wait_s < 120 else f"{ceil(wait_s / 60)} min"
        sentence = f"too many {what} from your address: the limit is {rate}; try again in {wait}"
        super().__init__(f"too-many-{what}", sentence)


def share_in(directory: Path) -> None:
    """Before the workers start."""
    # Written out in full, since a mapped hole on a full disk would kill the worker.
    (directory / _FILE).write_bytes(secrets.token_bytes(_SALT_BYTES).ljust(_FILE_BYTES, b"\0"))


class Allowance:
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
    ) -> None:
        self._what, self._rate = what, f"{most:,} {period}"
        self._cost_ns = _PERIODS_NS[period] // most if most else 0
        self._whole_ns = self._cost_ns * most
        self._whole_at = memory.cast("q")
        self._slots_of = slots_of

    def take(self, address: str) -> None:
        first, second = self._slots_of(address)
        slots, now = self._whole_at, time.monotonic_ns()  # The one clock of the whole machine.
        whole_at = max(min(slots[first], slots[second]), now) + self._cost_ns
        if (wait_ns := whole_at - now - self._whole_ns) > 0 and self._cost_ns:
            raise TooOften(self._what, self._rate, ceil(wait_ns / _SECOND_NS))
        slots[first] = max(slots[first], whole_at)
        slots[second] = max(slots[second], whole_at)


class Allowances:
    def __init__(self, settings: Settings) -> None:
        memory = memoryview(_memory(settings.shared_directory))
        salt = bytes(memory[:_SALT_BYTES])  # So that nobody can pick another's slots.

        @lru_cache(maxsize=4096)
        def slots_of(address: str) -> tuple[int, int]:
            digest = hashlib.blake2b(_subscriber(address), digest_size=8, key=salt).digest()
            first, second = struct.unpack("II", digest)
            return first % _SLOTS, second % _SLOTS

        def allowance(place: int, what: str, most: int, period: str) -> Allowance:
            start = _SALT_BYTES + place * _ALLOWANCE_BYTES
            return Allowance(what, most, period, memory[start : start + _ALLOWANCE_BYTES], slots_of)

        self.requests = allowance(0, "requests", settings.requests_per_minute, "a minute")
        self.guests = allowance(1, "guests", settings.guests_per_hour, "an hour")
        self.deposits = allowance(2, "deposits", settings.deposits_per_hour, "an hour")


def _memory(shared_directory: Path | None) -> mmap.mmap:
    if shared_directory:
        with (shared_directory / _FILE).open("r+b") as file:
            return mmap.mmap(file.fileno(), _FILE_BYTES)
    memory = mmap.mmap(-1, _FILE_BYTES)
    memory.write(secrets.token_bytes(_SALT_BYTES))
    return memory


def _subscriber(address: str) -> bytes:
    """One home or machine has a whole IPv6 /64 to pick its addresses from."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address.encode()
    return str(ip.ipv4_mapped).encode() if ip.ipv4_mapped else ip.packed[:8]
