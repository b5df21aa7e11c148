"""Asks the dealer to take, push or pay one bet, and marks it against the engine's result."""

from cutcard.engine.events import Reason, Settled
from cutcard.engine.state import Round
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.main_bet.wording import line_in_words, worded
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import Rule, Rulebook, Topic
from cutcard.rules.wording import line_meaning
from cutcard.studies.school.questions import (
    TOO_SLOW,
    Choice,
    Correction,
    Cost,
    Marker,
    Question,
    Reply,
    cost_of,
)

TAKE = Choice("take", "Take", "T", "optional")
PUSH = Choice("push", "Push", "U")
LEAVE = Choice("leave", "Leave", "L")
EVEN_MONEY = Choice("even-money", "Even money", "E")
PAY = Choice("pay", "Pay", "P", "needed")

_OF_THE_MAIN_BET = {
    Reason.BUST: [Topic.BUST],
    Reason.BLACKJACK: [Topic.PAYS],
    Reason.TIE: [Topic.PAYS],
    Reason.LOWER: [Topic.WINS],
    Reason.SURRENDER: [Topic.SURRENDER],
    Reason.RESCUE: [Topic.RESCUE],
    Reason.DEALER_BLACKJACK: [Topic.DEALER_BLACKJACK, Topic.WINS],
    Reason.DOUBLE_RETURNED: [Topic.DEALER_BLACKJACK],
    Reason.BET_RETURNED: [Topic.DEALER_BLACKJACK],
}
_OF_A_SIDE_BET = {Reason.SEAT_BUST_PUSH: [Topic.PUSH], Reason.LINE: [Topic.PAYS, Topic.BEST_LINE]}
_SLOW = "A slow payout costs the house rounds, and no chips."
_NO_MONEY = "It would have cost nothing this time."


def question_on(round: Round, result: Settled) -> Question:
    choices = TAKE, PUSH, LEAVE, EVEN_MONEY, PAY
    detail = "For other odds, or to take a part, enter the amount first."
    where = result.bet, result.seat, result.hand
    return Question(f"{stake_in_words(round, result)}.", choices, detail, *where)


def stake_in_words(round: Round, result: Settled) -> str:
    """Such as `Seat 3, hand 2: main bet of 25.00`."""
    name = "main bet" if result.bet == MAIN else round.game.bet_name(result.bet)
    free = _free_stake(round, result)
    stakes = [FUN.figure(result.stake)] * bool(result.stake) + [f"{FUN.figure(free)} free"] * bool(
        free
    )
    is_split = result.hand is not None and len(round.hands_of(result.seat)) > 1
    hand = f", hand {(result.hand or 0) + 1}" * is_split
    return f"{f'Seat {result.seat}{hand}: ' * bool(result.seat)}{name} of {' and '.join(stakes)}"


def marker(round: Round, book: Rulebook, result: Settled) -> Marker:
    def correct(reply: Reply) -> Correction | None:
        due, given = result.returned - result.stake, _net_given(round, result, reply)
        if given == due and reply.choice not in (LEAVE, TOO_SLOW):
            return None
        cost = Cost(0, _SLOW) if reply.choice == TOO_SLOW else cost_of(given - due, _NO_MONEY)
        rules = _rules(round.game, book, result)
        return Correction(_due(result), _why(round.game, result), rules, cost)

    return correct


def marker_of_live_bet(round: Round, result: Settled, rules: list[Rule]) -> Marker:
    """`result` is how it will end."""

    def correct(reply: Reply) -> Correction | None:
        if reply.choice == LEAVE:
            return None
        cost = cost_of(_net_given(round, result, reply) - result.returned + result.stake, _NO_MONEY)
        return Correction(
            "Leave it where it is",
            "It is not settled until your own hand is finished.",
            rules,
            cost,
        )

    return correct


def _free_stake(round: Round, result: Settled) -> int:
    if result.hand is None:
        return 0
    hand = round.hands_of(result.seat)[result.hand]
    return hand.stake.free * hand.bet_minor


def _net_given(round: Round, result: Settled, reply: Reply) -> int:
    if reply.choice == TAKE:
        return -(result.stake if reply.amount is None else reply.amount)
    if reply.choice == EVEN_MONEY:
        return result.stake + _free_stake(round, result)
    return reply.amount or 0


def _due(result: Settled) -> str:
    net = result.returned - result.stake
    return f"{'Pay' if net > 0 else 'Take'} {FUN.figure(abs(net))}" if net else "Push"


def _why(game: Game, result: Settled) -> str:
    bet = game.side_bets.get(result.bet)
    lines = [line for line in bet.lines if line.name == result.line] if bet else []
    return " ".join([f"{result.why}.", *(line_meaning(bet, line) for line in lines if bet)])


def _rules(game: Game, book: Rulebook, result: Settled) -> list[Rule]:
    if result.bet == INSURANCE:
        return book.cite(Topic.INSURANCE)
    if result.bet != MAIN:
        return book.cite(*_OF_A_SIDE_BET.get(result.reason, [Topic.WINS]), side_bet=result.bet)
    if result.multiplier:
        return book.cite(Topic.MULTIPLIER)
    lines = (each for each in game.main_lines if each.reason is result.reason)
    said = {line_in_words(worded(game, each)) for each in lines if result.line in (None, each.name)}
    own = [rule for rule in book.cite(Topic.LINE) if rule.text in said]
    return own or book.cite(*_OF_THE_MAIN_BET.get(result.reason, [Topic.WINS, Topic.PAYS]))
