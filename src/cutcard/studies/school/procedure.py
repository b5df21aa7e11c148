"""The procedure drill: a round that the engine has played, stopped wherever the dealer must act."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from random import Random

from cutcard.engine import events as happened
from cutcard.engine.events import Ending, Event, Settled
from cutcard.engine.state import Round
from cutcard.rules.cards import total
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.rulebook import Rule, Rulebook, Topic
from cutcard.rules.side_bets import Looks
from cutcard.studies.school import accepting, duties, settling
from cutcard.studies.school.cases import Case
from cutcard.studies.school.players import Attempt, Moment, Players
from cutcard.studies.school.questions import (
    TO_A_PLAYER,
    Choice,
    Correction,
    Exercise,
    Marker,
    Question,
    Step,
    cost_of,
    open_to_dispute,
)
from cutcard.studies.school.what_if import net_against, net_of, played_out

_FACING = "You stand at the top of the felt, so your right is the left of the screen."
_HIT, _STAND = Choice("hit", "Hit", "H"), Choice("stand", "Stand", "S")
_SIDEWAYS = Choice("sideways", "Lay them sideways", "S")
_CARDS = Choice("discard", "Discard them", "D"), _SIDEWAYS, Choice("leave", "Leave them", "L")
_FORWARD = Choice("forward", "To your right, up-card forward", "F")
_PLACES = (
    Choice("left", "To your left", "L"),
    _FORWARD,
    Choice("right", "To your right, in line", "R"),
)


def procedure(game: Game, book: Rulebook, case: Case, number: int, random: Random) -> Exercise:
    players = Players(game, case, number, random)
    return _Examiner(players.play(), players.attempts, book, number % 2 == 0).exercise()


class _Examiner:
    def __init__(
        self, round: Round, attempts: Sequence[Attempt], book: Rulebook, asks_habits: bool
    ) -> None:
        """A habit always has the same answer, so to ask it in every round would pad the score."""
        self._asks_habits = asks_habits
        self._round, self._attempts, self._book = round, attempts, book
        self._steps: list[Step] = []
        self._shown: list[Event] = []
        self._asked_at = 0  # So many had been shown at the last question.
        self._done: list[Topic] = []

    def exercise(self) -> Exercise:
        events = self._round.events
        opening = list(takewhile(lambda each: isinstance(each, happened.Staked), events))
        self._open(opening)
        rest = list(enumerate(events))[len(opening) :]
        for is_settling, run in groupby(rest, lambda each: isinstance(each[1], Settled)):
            if is_settling:
                self._settle([event for _, event in run if isinstance(event, Settled)])
            else:
                for place, event in run:
                    self._follow(place, event)
        return Exercise(self._steps, tuple(self._shown[self._asked_at :]))

    def _open(self, stakes: list[Event]) -> None:
        bet, is_refused = self._attempts[0].bet, self._attempts[0].refused
        held_back = [] if is_refused else [happened.Staked(bet.seat, bet.bet, bet.amount)]
        self._shown += [each for each in stakes if each not in held_back]
        self._offer(Moment.BEFORE_THE_DEAL)
        self._shown += held_back
        self._next_duty(Topic.DEAL)

    def _follow(self, place: int, event: Event) -> None:
        self._offer(Moment.IN_PLAY, place)
        if (duty := duties.DUTY_BEHIND.get(type(event))) and duty not in self._done:
            self._next_duty(duty)
        held = self._count(happened.DealerCardDealt, happened.HoleCardDealt)
        match event:
            case happened.CardsGathered(seat) if not self._count(happened.CardsGathered):
                text = f"Seat {seat} is settled. And its cards?"
                question = Question(text, _CARDS, bet=MAIN, seat=seat)
                self._choose("Laying cards sideways", question, _SIDEWAYS, [Topic.SIDEWAYS])
            case happened.DealerCardDealt() if held >= 2:
                self._draw(held, _HIT)
            case happened.DealerEnded(Ending.STOOD):
                self._draw(held, _STAND)
        if not isinstance(event, TO_A_PLAYER):
            self._shown.append(event)
        match event:
            case happened.HoleCardShown():
                self._offer(Moment.AT_THE_HOLE_CARD)
            case happened.DealerEnded():
                self._offer(Moment.AT_THE_END)

    def _count(self, *kinds: type) -> int:
        return sum(isinstance(event, kinds) for event in self._shown)

    def _offer(self, moment: Moment, place: int | None = None) -> None:
        for each in self._attempts:
            if (each.moment, each.events_before) == (moment, place):
                marker = accepting.marker(self._round, self._book, each)
                self._ask("Accepting bets", accepting.question_on(self._round, each), marker)

    def _next_duty(self, duty: Topic) -> None:
        if duty is Topic.PLAY_HANDS:
            self._leave_blackjacks()
        question = duties.question_after(self._round, self._done[-1] if self._done else None)
        marker = duties.marker(self._round, self._book, duty, self._shown)
        self._ask("The order of a round", question, marker)
        self._done.append(duty)

    def _draw(self, held: int, right: Choice) -> None:
        round, cards = self._round, self._round.dealer[:held]
        points, soft = total(cards)
        question = Question(f"You have {'soft ' * soft}{points}.", (_HIT, _STAND))
        is_live = any(hand.ending is Ending.STOOD for hand in round.hands)
        is_by_total = is_live or not round.game.dealer_draws_to(cards)
        topics = [Topic.DEALER_DRAWS] if is_by_total else [Topic.PLAYS_OUT, Topic.DRAW]
        instead = cards if right is _HIT else played_out(round, held + 1)
        cost = net_against(round, instead) - net_of(round.settlements)
        self._choose("Drawing", question, right, topics, cost)
        if (
            right is _HIT
            and held == 2
            and self._asks_habits
            and self._book.cite(Topic.UPCARD_PLACE)
        ):
            question = Question("Where does the card go?", _PLACES, _FACING)
            self._choose("Placing the up-card", question, _FORWARD, [Topic.UPCARD_PLACE])

    def _settle(self, results: list[Settled]) -> None:
        is_final = self._count(happened.DealerEnded) > 0
        results.sort(key=lambda each: (is_final or each.bet != INSURANCE, _from_the_right(each)))
        seats = dict.fromkeys(str(each.seat) for each in results if each.seat)
        if is_final and self._asks_habits and len(seats) > 1:
            choices = tuple(Choice(seat, f"Seat {seat}", seat) for seat in seats)
            question = Question("Which seat do you settle first?", choices, _FACING)
            self._choose("The order of settling", question, choices[0], [Topic.SETTLE_ORDER])
        for result in results:
            marker = settling.marker(self._round, self._book, result)
            self._ask("Taking and paying", settling.question_on(self._round, result), marker)
            self._shown.append(result)
            if result.bet == MAIN and not is_final:
                self._leave_side_bets(result.seat)

    def _leave_side_bets(self, seat: int | None) -> None:
        book, bets, down = self._book, self._round.game.side_bets, duties.bets_down(self._shown)
        for result in self._round.settlements:
            is_live = result.bet in bets and bets[result.bet].looks_at is Looks.DEALER_HAND
            if is_live and result.seat == seat and (seat, result.bet) in down:
                own = book.cite(Topic.SEAT_OUT, side_bet=result.bet)
                self._leave(result, own + book.cite(Topic.LEAVE_BET))

    def _leave_blackjacks(self) -> None:
        """With no peek, one may have to wait for the hole card."""
        waiting = {hand.seat for hand in self._round.hands if hand.ending is Ending.BLACKJACK}
        for result in self._round.settlements:
            if result.bet == MAIN and result.seat in waiting and result not in self._shown:
                self._leave(result, self._book.cite(Topic.SETTLE_AT_ONCE))

    def _leave(self, result: Settled, rules: list[Rule]) -> None:
        marker = settling.marker_of_live_bet(self._round, result, rules)
        self._ask("Leaving a live bet", settling.question_on(self._round, result), marker)

    def _choose(
        self, skill: str, question: Question, right: Choice, topics: list[Topic], cost: int = 0
    ) -> None:
        wrong = Correction(
            right.label, "", self._book.cite(*topics), cost_of(cost, open_to_dispute(self._round))
        )
        self._ask(skill, question, lambda reply: None if reply.choice == right else wrong)

    def _ask(self, skill: str, question: Question, marker: Marker) -> None:
        self._steps.append(Step(tuple(self._shown[self._asked_at :]), question, skill, marker))
        self._asked_at = len(self._shown)


def _from_the_right(result: Settled) -> tuple[int, bool, int]:
    """The dealer's right is the last seat. A main bet comes before the side bets beside it."""
    return -(result.seat or 0), result.bet != MAIN, -(result.hand or 0)
