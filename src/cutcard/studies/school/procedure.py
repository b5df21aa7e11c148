"""The procedure drill: a round that the engine has played, stopped wherever the dealer must act."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile
from random import Random

from cutcard.engine import events as happened
from cutcard.engine.events import Ending, Event, Settled
from cutcard.engine.state import Round
from cutcard.rules.cards import total
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import Rule, Rulebook, Topic
from cutcard.rules.side_bets import Looks
from cutcard.studies.school import accepting, settling
from cutcard.studies.school.cases import Case
from cutcard.studies.school.players import Attempt, Moment, Players
from cutcard.studies.school.questions import (
    TO_A_PLAYER,
    Choice,
    Correction,
    Exercise,
    Question,
    Reply,
    Step,
    cost_of,
)
from cutcard.studies.school.what_if import net_against, net_of, played_out

# What the dealer may do next. Each id is the topic of its step.
_DUTIES = {
    Topic.DEAL: ("Deal", "D"),
    Topic.OFFER_SURRENDER: ("Offer surrender", "G"),
    Topic.OFFER_INSURANCE: ("Offer insurance", "I"),
    Topic.PEEK: ("Peek", "K"),
    Topic.PLAY_HANDS: ("Play the hands", "Y"),
    Topic.CALL: ("Call for bets", "C"),
    Topic.SHOW_HOLE_CARD: ("Show hole card", "O"),
}
_CALLS_FOR = {
    happened.SurrenderOffered: Topic.OFFER_SURRENDER,
    happened.InsuranceOffered: Topic.OFFER_INSURANCE,
    happened.Peeked: Topic.PEEK,
    happened.DecisionAsked: Topic.PLAY_HANDS,
    happened.LastCall: Topic.CALL,
    happened.HoleCardShown: Topic.SHOW_HOLE_CARD,
}
_FACING = "You stand at the top of the felt, so your right is the left of the screen."
_HIT, _STAND = Choice("hit", "Hit", "H"), Choice("stand", "Stand", "S")
_CARDS = (
    Choice("discard", "Discard them", "D"),
    Choice("sideways", "Lay them sideways", "S"),
    Choice("leave", "Leave them", "L"),
)
_PLACES = (
    Choice("left", "To your left", "L"),
    Choice("right", "To your right, all in line", "R"),
    Choice("forward", "To your right, up-card forward", "F"),
)


def procedure(game: Game, book: Rulebook, case: Case, number: int, random: Random) -> Exercise:
    players = Players(game, case, number, random)
    return _Examiner(players.play(), players.attempts, book).exercise()


class _Examiner:
    def __init__(self, round: Round, attempts: Sequence[Attempt], book: Rulebook) -> None:
        self._round, self._attempts, self._book = round, attempts, book
        self._steps: list[Step] = []
        self._unseen: list[Event] = []  # Since the last question.
        self._done: list[Topic] = []
        self._dealer_cards = 0
        self._settled: list[Settled] = []

    def exercise(self) -> Exercise:
        events = self._round.events
        opening = list(takewhile(lambda each: isinstance(each, happened.Staked), events))
        self._open(opening)
        rest = list(enumerate(events))[len(opening) :]
        for is_settling, run in groupby(rest, lambda each: isinstance(each[1], Settled)):
            if is_settling:
                self._settle([event for _, event in run if isinstance(event, Settled)])
                continue
            for place, event in run:
                self._follow(place, event)
        return Exercise(self._steps, tuple(self._unseen))

    def _open(self, stakes: list[Event]) -> None:
        (attempt,) = self._attempts_at(Moment.BEFORE_THE_DEAL)
        bet = attempt.bet
        asked = [] if attempt.refused else [happened.Staked(bet.seat, bet.bet, bet.amount)]
        self._unseen += [each for each in stakes if each not in asked]
        self._offer(attempt)
        self._unseen += asked
        self._next_duty(Topic.DEAL)

    def _follow(self, place: int, event: Event) -> None:
        for attempt in self._attempts_at(Moment.IN_PLAY):
            if attempt.events_before == place:
                self._offer(attempt)
        if (duty := _CALLS_FOR.get(type(event))) and duty not in self._done:
            self._next_duty(duty)
        match event:
            case happened.CardsGathered(seat):
                self._gather(seat)
            case happened.DealerCardDealt() if self._dealer_cards >= 2:
                self._draw(_HIT)
            case happened.DealerEnded(Ending.STOOD):
                self._draw(_STAND)
        self._unseen += [] if isinstance(event, TO_A_PLAYER) else [event]
        self._dealer_cards += isinstance(event, happened.DealerCardDealt | happened.HoleCardDealt)
        match event:
            case happened.HoleCardShown():
                self._offer(*self._attempts_at(Moment.AT_THE_HOLE_CARD))
            case happened.DealerEnded():
                self._done.append(Topic.DRAW)
                self._offer(*self._attempts_at(Moment.AT_THE_END))

    def _attempts_at(self, moment: Moment) -> list[Attempt]:
        return [each for each in self._attempts if each.moment is moment]

    def _offer(self, *attempts: Attempt) -> None:
        for each in attempts:
            correct = accepting.accepting(self._round, self._book, each)
            self._ask("Accepting bets", accepting.question_on(self._round, each), correct)

    def _next_duty(self, duty: Topic) -> None:
        round, choices = self._round, tuple(_duties(self._round.game))
        if duty is Topic.PLAY_HANDS:
            self._leave_blackjacks()
        question = Question("What do you do next?", choices, self._state_of_play(duty))
        chosen = {Topic.OFFER_INSURANCE: [INSURANCE], Topic.CALL: round.game.after_deal_bets}
        later = round.events[self._place_of_duty(duty) :]
        made = {(e.seat, e.bet) for e in later if isinstance(e, happened.Staked)}
        forgone = net_of(
            each
            for each in round.settlements
            if each.bet in chosen.get(duty, ()) and (each.seat, each.bet) in made
        )
        right = next(each for each in choices if each.id == duty)
        self._choose("The order of a round", question, right, self._book.cite(duty), -forgone)
        self._done.append(duty)

    def _place_of_duty(self, duty: Topic) -> int:
        events = enumerate(self._round.events)
        return next((place for place, e in events if _CALLS_FOR.get(type(e)) is duty), 0)

    def _state_of_play(self, duty: Topic) -> str:
        """What the dealer knows, and no hint of what follows from it."""
        last = self._done[-1] if self._done else None
        if last is Topic.PEEK:
            has = "have" if self._round.dealer_blackjack else "have no"
            return f"You have peeked, and {has} blackjack."
        return {
            None: "The bets are down.",
            Topic.DEAL: "The cards are out.",
            Topic.PLAY_HANDS: "The hands are done.",
        }.get(last, "Every seat has answered.")

    def _gather(self, seat: int) -> None:
        question = Question(f"Seat {seat} is settled. And its cards?", _CARDS, "", MAIN, seat)
        self._choose("Laying cards sideways", question, _CARDS[1], self._book.cite(Topic.SIDEWAYS))

    def _draw(self, right: Choice) -> None:
        round, book, held = self._round, self._book, self._dealer_cards
        cards = round.dealer[:held]
        points, soft = total(cards)
        question = Question(f"You have {'soft ' * soft}{points}.", (_HIT, _STAND))
        instead = cards if right is _HIT else played_out(round, held + 1)
        is_live = any(hand.ending is Ending.STOOD for hand in round.hands)
        rules = book.cite(Topic.DEALER_DRAWS)
        if not is_live and round.game.dealer_draws_to(cards):
            rules = book.cite(Topic.PLAYS_OUT, Topic.DRAW)
        cost = net_against(round, instead) - net_of(round.settlements)
        self._choose("Drawing", question, right, rules, cost)
        if right is _HIT and held == 2 and (rules := book.cite(Topic.UPCARD_PLACE)):
            question = Question("Where does the card go?", _PLACES, _FACING)
            self._choose("Placing the up-card", question, _PLACES[2], rules)

    def _settle(self, results: list[Settled]) -> None:
        round, is_final = self._round, Topic.DRAW in self._done
        results.sort(key=_from_the_right)
        if not is_final:
            results.sort(key=lambda each: each.bet != INSURANCE)
        seats = sorted({each.seat for each in results if each.seat})
        if is_final and len(seats) > 1:
            choices = tuple(Choice(str(seat), f"Seat {seat}", str(seat)) for seat in seats[::-1])
            question = Question("Which seat do you settle first?", choices, _FACING)
            self._choose(
                "The order of settling", question, choices[0], self._book.cite(Topic.SETTLE_ORDER)
            )
        for result in results:
            correct = settling.settling(round, self._book, result)
            self._ask("Taking and paying", settling.question_on(round, result), correct)
            self._unseen.append(result)
            self._settled.append(result)
            if result.bet == MAIN and not is_final:
                self._leave_side_bets(result.seat)

    def _leave_side_bets(self, seat: int | None) -> None:
        game = self._round.game
        seen = [*(event for step in self._steps for event in step.events), *self._unseen]
        down = {(e.seat, e.bet) for e in seen if isinstance(e, happened.Staked)}
        for result in self._round.settlements:
            bet = game.side_bets.get(result.bet)
            if (
                bet
                and bet.looks_at is Looks.DEALER_HAND
                and result.seat == seat
                and (seat, result.bet) in down
            ):
                rules = [
                    *self._book.cite(Topic.SEAT_OUT, side_bet=result.bet),
                    *self._book.cite(Topic.LEAVE_BET),
                ]
                self._leave(result, rules)

    def _leave_blackjacks(self) -> None:
        """With no peek, one may have to wait for the hole card."""
        waiting = {hand.seat for hand in self._round.hands if hand.ending is Ending.BLACKJACK}
        for result in self._round.settlements:
            if result.bet == MAIN and result.seat in waiting and result not in self._settled:
                self._leave(result, self._book.cite(Topic.SETTLE_AT_ONCE))

    def _leave(self, result: Settled, rules: list[Rule]) -> None:
        question = settling.question_on(self._round, result)
        self._ask("Leaving a live bet", question, settling.leaving(self._round, result, rules))

    def _choose(
        self, skill: str, question: Question, right: Choice, rules: list[Rule], cost: int = 0
    ) -> None:
        staked = FUN.figure(sum(bet.amount for bet in self._round.bets))
        dispute = f"No money moves by it, but it opens a round of {staked} to dispute."
        correction = Correction(right.label, "", rules, cost_of(cost, dispute))
        self._ask(skill, question, lambda reply: None if reply.choice == right else correction)

    def _ask(
        self, skill: str, question: Question, correct: Callable[[Reply], Correction | None]
    ) -> None:
        self._steps.append(Step(tuple(self._unseen), question, skill, correct))
        self._unseen.clear()


def _duties(game: Game) -> Iterator[Choice]:
    """The same at every stop, so that they give nothing away."""
    terms = (bet.after_deal for bet in game.after_deal_bets.values())
    lacks = {
        Topic.OFFER_SURRENDER: not offers_play_on(game),
        Topic.CALL: not any(each and each.last_call for each in terms),
        Topic.SHOW_HOLE_CARD: game.dealer_cards_face_up,
    }
    return (Choice(duty, *named) for duty, named in _DUTIES.items() if not lacks.get(duty))


def _from_the_right(result: Settled) -> tuple[int, bool, int]:
    """The dealer's right is the last seat. A main bet comes before the side bets beside it."""
    return -(result.seat or 0), result.bet != MAIN, -(result.hand or 0)
