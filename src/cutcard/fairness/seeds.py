"""A shoe's two seeds, and the streams of unbiased numbers that they give."""

import hashlib
import hmac
import secrets
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, count

SEED_BYTES = 32
WORDS_A_BLOCK = 4
_BLOCK = struct.Struct(f">{WORDS_A_BLOCK}Q")
_WORD_RANGE = 2**64


def new_server_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(server_seed: bytes) -> str:
    """Published before the player's seed is known, so the house cannot choose its own to suit."""
    return hashlib.sha256(server_seed).hexdigest()


class Stream:
    def __init__(self, words: Iterator[int]) -> None:
        self._words = words

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour the low numbers.
        fair = _WORD_RANGE - _WORD_RANGE % bound
        while (word := next(self._words)) >= fair:
            pass
        return word % bound

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, each as likely as its weight."""
        return bisect_right(list(accumulate(weights)), self.below(sum(weights)))


@dataclass(frozen=True, slots=True)
class Seeds:
    server: bytes = field(repr=False)
    client: str

    def stream(self, purpose: str) -> Stream:
        """Each purpose has its own stream, so that seeing one says nothing about another."""
        return Stream(chain.from_iterable(map(_BLOCK.unpack, self.blocks(purpose))))

    def blocks(self, purpose: str) -> Iterator[bytes]:
        """The bytes that `stream` reads its words from."""
        keyed = hmac.new(self.server, digestmod="sha256")
        for block in count():
            mac = keyed.copy()
            # The player's text goes last, where it cannot pose as another purpose or block.
            mac.update(f"{purpose}:{block}:{self.client}".encode())
            yield mac.digest()
