"""Argon2id, at the cost that RFC 9106 gives for a machine with little memory to spare."""

import os
import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from argon2.profiles import RFC_9106_LOW_MEMORY

from cutcard.house.mistakes import Mistakes
from cutcard.rules.errors import CutcardError, quoted

SHORTEST, LONGEST = 12, 256
MEMORY_SETTING = "CUTCARD_ARGON2_MEMORY_KIB"
_MEMORY_KIB = range(32, 4 * 1024 * 1024 + 1)


class Passwords:
    def __init__(self) -> None:
        memory = os.environ.get(MEMORY_SETTING) or str(RFC_9106_LOW_MEMORY.memory_cost)
        if not (memory.isdecimal() and len(memory) < 10 and int(memory) in _MEMORY_KIB):
            raise CutcardError(
                f"{MEMORY_SETTING} is {quoted(memory)}; "
                f"use a whole number from {_MEMORY_KIB[0]} to {_MEMORY_KIB[-1]}"
            )
        self._hasher = PasswordHasher(memory_cost=int(memory))
        # A burst of sign-ins must not take the tables' memory and every core.
        self._one_at_a_time = threading.Lock()

    def hash(self, password: str, field: str = "password") -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            sentence = f"a password has {SHORTEST} to {LONGEST} characters"
            raise Mistakes("bad-password", {field: sentence})
        with self._one_at_a_time:
            return self._hasher.hash(_bytes(password))

    def matches(self, stored: str | None, password: str) -> bool:
        """As slow with nothing stored, so that the time taken does not tell which names exist."""
        with self._one_at_a_time:
            if stored is None:
                self._hasher.hash(_bytes(password))
                return False
            try:
                return self._hasher.verify(stored, _bytes(password))
            except VerificationError:
                return False


def _bytes(password: str) -> bytes:
    # Keyboards and terminals compose an accented letter in different ways.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
