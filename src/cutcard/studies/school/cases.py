"""The rounds that a dealer must be ready for, found for any rule file, and how often they come."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, cycle, islice, zip_longest
from random import Random

from cutcard.rules.cards import Card, Total, is_bust, is_two_card_21, total
from cutcard.rules.game import DEALER_STANDS_ON, Game
from cutcard.rules.multipliers import Reveal
from cutcard.rules.side_bets import SEAT_TESTS, Looks, Prize
from cutcard.studies.examples import StagedExample, staged_examples
from cutcard.studies.exposure.staging import Seat, Staging
from cutcard.studies.exposure.winning_lines import staging_for

_TRIES = 2000
_SOFT_17 = Total(DEALER_STANDS_ON, soft=True)

_Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Case:
    dealer: _Cards
    seat: Seat | None = None  # The one whose cards are given.
    reveal: Reveal | None = None  # Or any.
    side_bet: str | None = None  # That seat makes it.
    all_bust: bool = False  # Nobody then makes any other side bet.
    has_blackjack: bool = False


class Cases:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._lines: dict[tuple[str, str], Staging | None] = {}

    @cached_property
    def examples(self) -> list[StagedExample]:
        return staged_examples(self.game)

    def for_procedure(self, rounds: int, random: Random) -> list[Callable[[Random], Case]]:
        """Every other one is rare at a real table, until each kind has come."""
        rare, usual = list(self._rare()), list(self._usual())
        for kinds in (rare, usual):
            random.shuffle(kinds)
        in_turn = [each for each in chain(*zip_longest(rare, usual)) if each]
        return random.sample(list(islice(cycle(in_turn), rounds)), rounds)

    def of_line(self, bet: str, prize: Prize) -> Case | None:
        if (key := (bet, prize.line.name)) not in self._lines:
            self._lines[key] = staging_for(self.game, bet, prize)
        staging = self._lines[key]
        return staging and Case(staging.dealer, staging.seats[0], side_bet=bet)

    def of_example(self, staged: StagedExample, _: Random) -> Case:
        dealer, (seat,), reveal, _insures = staged.staging
        return Case(dealer, seat, reveal, staged.side_bet)

    def dealer(self, random: Random, wanted: Callable[[_Cards], bool]) -> _Cards:
        """A finished hand; any at all, if the decks make none like this."""
        shoe = self.game.deck * self.game.decks
        for _ in range(_TRIES):
            cards = iter(random.sample(shoe, min(len(shoe), DEALER_STANDS_ON)))
            hand: _Cards = next(cards), next(cards)
            while self.game.dealer_draws_to(hand):
                hand += (next(cards),)
            if wanted(hand):
                break
        return hand

    def _rare(self) -> Iterator[Callable[[Random], Case]]:
        yield from (partial(self.of_example, each) for each in self.examples)
        for id, bet in self.game.side_bets.items():
            if bet.looks_at is Looks.DEALER_HAND:
                yield partial(self._all_bust, id)

    def _usual(self) -> Iterator[Callable[[Random], Case]]:
        yield partial(self._all_bust, None)
        for wanted in (_has_ace_up, has_blackjack_under_ace, _passes_soft_17):
            yield partial(self._against, wanted)
        if self.game.side_bets:
            yield self._any_line

    def _all_bust(self, bet: str | None, random: Random) -> Case:
        return Case(self.dealer(random, _busts_from_a_high_card), side_bet=bet, all_bust=True)

    def _against(self, wanted: Callable[[_Cards], bool], random: Random) -> Case:
        return Case(self.dealer(random, wanted), has_blackjack=True)

    def _any_line(self, random: Random) -> Case:
        id, bet = random.choice(list(self.game.side_bets.items()))
        found = self.of_line(id, random.choice(bet.prizes)) if bet.prizes else None
        if found and not (bet.looks_at.at_seat or bet.asks(*SEAT_TESTS)):
            return Case(found.dealer, side_bet=id)  # The search's seat plays no sensible hand.
        return found or self._against(is_bust, random)


def _has_ace_up(dealer: _Cards) -> bool:
    return dealer[0].is_ace and not is_two_card_21(dealer)


def has_blackjack_under_ace(dealer: _Cards) -> bool:
    return dealer[0].is_ace and is_two_card_21(dealer)


def _passes_soft_17(dealer: _Cards) -> bool:
    return any(total(dealer[:drawn]) == _SOFT_17 for drawn in range(2, len(dealer) + 1))


def _busts_from_a_high_card(dealer: _Cards) -> bool:
    """Against which players do hit their stiff hands."""
    return is_bust(dealer) and dealer[0].points >= 7
