"""A table of computer players, who try what real ones do. The engine says what it accepts."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet, opening_bets
from cutcard.engine.legality import awaited, refusal
from cutcard.engine.player import deal, play
from cutcard.engine.state import Phase, Round
from cutcard.fairness.seeds import Seeds
from cutcard.fairness.shuffle import reveal_for_round
from cutcard.rules.cards import is_bust
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, Game, Move
from cutcard.rules.multipliers import Reveal
from cutcard.studies.exposure.stakes import times_main_bet
from cutcard.studies.school.cases import Case
from cutcard.studies.school.seating import seat_players
from cutcard.studies.school.stakes import usual_stake

OUT_OF_LIMITS = "out-of-limits"
_SIDE_BETS_A_SEAT = 0.45


class Moment(Enum):
    BEFORE_THE_DEAL = auto()
    IN_PLAY = auto()
    AT_THE_HOLE_CARD = auto()
    AT_THE_END = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    bet: Bet
    refused: str | None  # The refusal's code.
    moment: Moment
    events_before: int | None = None  # Of one in play.


def any_reveal(game: Game, random: Random) -> Reveal:
    return reveal_for_round(game, Seeds(random.randbytes(8), ""), 0)


class Players:
    """One round of them. `number` takes them through their tricks in turn."""

    def __init__(self, game: Game, case: Case, number: int, random: Random) -> None:
        self._game, self._case, self._number, self._random = game, case, number, random
        seats = random.sample(game.seat_numbers, game.seats)
        self._empty = seats.pop() if len(seats) > 1 else None
        # One seat is what the case is about, and one makes no side bet that stands.
        self._own, self._chancer = seats[0], seats[-1] if len(seats) > 1 else None
        self._stakes = {seat: usual_stake(game, MAIN, random) for seat in sorted(seats)}
        self.attempts: list[Attempt] = []

    def play(self) -> Round:
        game, case, random = self._game, self._case, self._random
        shoe, moves = seat_players(game, case, list(self._stakes), self._own, random)
        sides = list(self._side_bets())
        bets = [Bet(MAIN, amount, seat) for seat, amount in self._stakes.items()]
        bets += [bet for bet in sides if bet.bet not in game.after_deal_bets]
        self._try_before_the_deal(bets)
        later = [bet for bet in sides if bet.bet in game.after_deal_bets]
        later += list(self._tricks(later))
        wishes: dict[Phase, list[Bet]] = {Phase.PLAYING: [], Phase.LAST_CALL: []}
        for bet in random.sample(later, len(later)):
            wishes[Phase.LAST_CALL if self._waits_for_the_call(bet) else Phase.PLAYING].append(bet)
        reveal = any_reveal(game, random) if case.reveal is None else case.reveal
        round = deal(game, bets, shoe, reveal)
        while not round.finished:
            if round.phase is Phase.INSURANCE:
                round = play(round, Move.INSURE if self._insures(round) else Move.DECLINE)
            elif due := wishes.get(round.phase):
                round = self._try_in_play(round, due.pop())
            elif round.phase is Phase.LAST_CALL:
                round = play(round, Move.NO_MORE_BETS)
            else:
                (seat,) = awaited(round).values()
                round = play(round, moves[seat].pop(0))
        self._try_too_late(round)
        return round

    def _insures(self, round: Round) -> bool:
        """A blackjack that has been paid already has nothing to insure."""
        seat = round.awaiting_insurance[0]
        is_paid = any((each.seat, each.bet) == (seat, MAIN) for each in round.settlements)
        return not is_paid and (seat == self._own or self._random.random() < 0.3)

    def _side_bets(self) -> Iterator[Bet]:
        game, case = self._game, self._case
        for id, bet in game.side_bets.items():
            share = 0 if case.all_bust else _SIDE_BETS_A_SEAT / len(game.side_bets) ** 0.5
            for seat in self._stakes if bet.per == "seat" else [self._own]:
                is_wanted = seat == self._own and id == case.side_bet
                if is_wanted or (seat != self._chancer and self._random.random() < share):
                    yield self._side_bet(id, seat)

    def _side_bet(self, id: str, seat: int) -> Bet:
        """A capped bet is often for all that it may be."""
        game, cap = self._game, self._cap(id, seat)
        amount = usual_stake(game, id, self._random, cap)
        if cap and cap % game.step(id) == 0 and self._random.random() < 0.3:
            amount = cap if _is_within_limits(game, Bet(id, cap)) else amount
        return Bet(id, amount, seat if game.side_bets[id].per == "seat" else None)

    def _cap(self, id: str, seat: int) -> int:
        return (times_main_bet(self._game, id) or 0) * self._stakes.get(seat, 0)

    def _try_before_the_deal(self, bets: list[Bet]) -> None:
        game, random = self._game, self._random
        sides = [id for id, bet in game.side_bets.items() if bet.per == "seat"]
        early = [id for id in sides if id not in game.after_deal_bets]
        tricks = [self._side_bet(id, self._own) for id in game.after_deal_bets][:1]
        if self._empty:
            tricks += [self._side_bet(random.choice(early), self._empty)] if early else []
            tricks.append(self._too_large(MAIN, self._empty, game.limits.main.max))
        if early and self._chancer:
            id = random.choice(early)
            tricks.append(self._too_large(id, self._chancer, game.bet_limits(id).max))
        if not tricks or random.random() < 0.35:
            self.attempts.append(Attempt(bets[-1], None, Moment.BEFORE_THE_DEAL))
            return
        trick, refused = tricks[self._number % len(tricks)], OUT_OF_LIMITS
        try:
            opening_bets(game, [*bets, trick])
        except Refusal as why:
            refused = why.code
        self.attempts.append(Attempt(trick, refused, Moment.BEFORE_THE_DEAL))

    def _too_large(self, id: str, seat: int, most: int) -> Bet:
        amount = most + usual_stake(self._game, id, self._random)
        return Bet(id, amount + -amount % self._game.step(id), seat)

    def _tricks(self, made: list[Bet]) -> Iterator[Bet]:
        for id in list(self._game.after_deal_bets)[:1]:
            seat = self._chancer
            if seat and (cap := self._cap(id, seat)) and self._number % 2:
                yield self._too_large(id, seat, cap)
            elif self._empty:
                yield self._side_bet(id, self._empty)
        if made and self._random.random() < 0.25:
            yield made[0]  # A second time.

    def _waits_for_the_call(self, bet: Bet) -> bool:
        terms = self._game.side_bets[bet.bet].after_deal
        is_staged = bet.seat == self._own and self._case.seat
        return bool(terms and terms.last_call and not is_staged and self._random.random() < 0.7)

    def _try_in_play(self, round: Round, bet: Bet) -> Round:
        refused = _refused(round, bet)
        self.attempts.append(Attempt(bet, refused, Moment.IN_PLAY, len(round.events)))
        return round if refused else play(round, Action(bet.bet, bet.seat, bet.amount))

    def _try_too_late(self, round: Round) -> None:
        """Those who wait for the hole card do so because it is a good one."""
        if not (self._chancer and is_bust(round.dealer)):
            return
        for id in list(self._game.after_deal_bets)[:1]:
            bet = self._side_bet(id, self._chancer)
            refused = _refused(round, bet)
            moments = [Moment.AT_THE_HOLE_CARD] * (not self._game.dealer_cards_face_up)
            moments += [Moment.AT_THE_END] * (not moments or self._number % 2 == 0)
            self.attempts += [Attempt(bet, refused, moment) for moment in moments]


def _refused(round: Round, bet: Bet) -> str | None:
    """The engine applies no table limits."""
    if why := refusal(round, Action(bet.bet, bet.seat, bet.amount)):
        return why.code
    return None if _is_within_limits(round.game, bet) else OUT_OF_LIMITS


def _is_within_limits(game: Game, bet: Bet) -> bool:
    limits = game.bet_limits(bet.bet)
    return limits.min <= bet.amount <= limits.max
