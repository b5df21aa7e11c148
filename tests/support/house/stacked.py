"""Stacks the shoe of a house under test. The shipped server has no way to do this."""

from collections import deque

from cutcard.rules.cards import read_cards
from cutcard.rules.multipliers import read_reveal


class StackedShuffler:
    """Gives each new round the next stack. An open round is dealt again on every action."""

    def __init__(self):
        self._waiting = deque()
        self._dealt = {}

    def stack(self, shoe, reveal=""):
        self._waiting.append((read_cards(shoe), read_reveal(reveal)))

    def __call__(self, game, seeds, cards_dealt, rounds_dealt):
        round = seeds.server, rounds_dealt
        if round not in self._dealt:
            self._dealt[round] = self._waiting.popleft()
        return self._dealt[round]
