"""The most that the main bet can win, and real cards that win it on one seat or on several."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import cycle, islice, pairwise
from random import Random

import numpy as np

from cutcard.maths.compiled.tables import TIMES, compiled
from cutcard.maths.hands import value_counts, value_of
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.hand import Stake
from cutcard.rules.multipliers import MultiplierCard, Reveal
from cutcard.studies.exposure.best_hands import BestHands, profit_with
from cutcard.studies.exposure.stacking import Stacker, best_cases
from cutcard.studies.exposure.staging import Staging

_REVEALS, _TRIES, _TRIES_A_SEAT = 4, 15, 12


class MainWins:
    """In one kind of round. Unless the reveal `is_fixed`, its cards could be any others."""

    def __init__(self, game: Game, reveal: Reveal, is_fixed: bool) -> None:
        self._game, self._reveal, self._is_fixed = game, reveal, is_fixed or not reveal
        counts = compiled(game).hands.counts
        self._times, copies = np.zeros(len(counts)), Counter[int]()  # [hand]: the most it can hold.
        different = np.minimum(counts, value_counts(game.deck)).sum(axis=1)
        for place, shown in enumerate(sorted(reveal, key=lambda shown: -shown.times)):
            copies[value := value_of(shown.card)] += 1
            holds = counts[:, value] >= copies[value] if is_fixed else different > place
            self._times += float(shown.times) * holds
        self._best = BestHands(game, profit_with(self._times))
        self.most = self._best.most

    @cached_property
    def by_seat(self) -> tuple[Fraction, ...]:
        """What each further seat adds. The shoe has one copy of a multiplier card to a deck.

        Whatever price is put on a unit of multiplier, the seats win no more than each could after
        paying it, plus the price of all there are. The one tried leaves a win at even money.
        """
        if not self._reveal:
            return (self.most,) * self._game.seats
        whole = self._best.model.ladder(Stake()).profit[..., TIMES, :].max()
        price = Fraction(whole) * max(1 - 2 / Fraction(self._times.max()), Fraction())
        priced = BestHands(self._game, profit_with(self._times, float(price))).by_case.max()
        supply = price * self._game.decks * Fraction(sum(shown.times for shown in self._reveal))
        step, counts = self._game.step(MAIN), range(self._game.seats + 1)
        scarce = (Fraction(round((n * max(priced, 0) + supply) * step), step) for n in counts)
        totals = (min(seats * self.most, total) for seats, total in enumerate(scarce))
        return tuple(more - fewer for fewer, more in pairwise(totals))

    def staging(self, seats: int) -> Staging | None:
        """The first seat wins the most, if cards are found for that. The others do their best."""
        if self.by_seat[0] < self.most:
            return None
        random = Random(0)
        for wins in self._with_fixed_reveals(random):
            for attempt, case in enumerate(islice(cycle(best_cases(wins._best)), _TRIES)):
                with suppress(Refusal):
                    seeks = attempt % 3 < 2  # A low multiplier can pay less than the line's odds.
                    stacker = Stacker(wins._best, case, random, wins._reveal, seeks)
                    if stacker.add_seat(self.most, tries=1) == self.most:
                        with suppress(Refusal):
                            for _ in range(1, seats):
                                stacker.add_seat(self.most, _TRIES_A_SEAT)
                        return stacker.staging
        return None

    def _with_fixed_reveals(self, random: Random) -> Iterator["MainWins"]:
        """Where the cards are free, they are those of a hand that does best."""
        if self._is_fixed:
            yield from [self] * _REVEALS
            return
        for case in islice(cycle(best_cases(self._best)), _REVEALS):
            with suppress(Refusal):
                stacker = Stacker(self._best, case, random)
                stacker.add_seat(self.most, tries=1)
                round, _ = stacker.staging.play(self._game, [self._game.step(MAIN)])
                cards = dict.fromkeys([*round.hands[0].cards, *self._game.deck])
                reveal = tuple(map(MultiplierCard, cards, (shown.times for shown in self._reveal)))
                yield MainWins(self._game, reveal, is_fixed=True)


def main_wins(game: Game, reveal: Reveal | None) -> list[MainWins]:
    """If `reveal` is None, for each kind of round that no other outdoes in cards and multiplier."""
    if reveal is not None or not (multipliers := game.multipliers):
        return [MainWins(game, reveal or (), is_fixed=True)]
    drawn = (kind for kind in multipliers.drawn_rounds if kind.cards)
    tops = {(kind.cards, max(multipliers.values(kind))) for kind in drawn}
    return [
        MainWins(game, tuple(MultiplierCard(card, times) for card in game.deck[:cards]), False)
        for cards, times in sorted(tops)
        if not any(more >= cards and higher >= times for more, higher in tops - {(cards, times)})
    ] or main_wins(game, ())
