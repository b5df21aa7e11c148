"""Asks the dealer to take, push or pay one bet, and marks it against the engine's result."""

from cutcard.engine.events import Reason, Settled
from cutcard.engine.state import Round
from cutcard.rules.cards import hard_total, is_bust
from cutcard.rules.errors import listed
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.main_bet.wording import line_in_words, worded
from cutcard.rules.money import FUN
from cutcard.rules.odds import LOSE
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
_LOSSES = Reason.LOWER, Reason.BUST, Reason.DEALER_BLACKJACK, Reason.SURRENDER, Reason.RESCUE
_AT_ONCE = Reason.BLACKJACK, Reason.BUST
_SLOW = "A slow payout costs the house rounds, and no chips."
_NO_MONEY = "It would have cost nothing this time."


def question_on(round: Round, result: Settled) -> Question:
    detail = _busts(round, result) or "For other odds, or to take a part, enter the amount first."
    text, choices = _stake_in_words(round, result), (TAKE, PUSH, LEAVE, EVEN_MONEY, PAY)
    return Question(text, choices, detail, bet=result.bet, seat=result.seat, hand=result.hand)


def _stake_in_words(round: Round, result: Settled) -> str:
    """Such as `Seat 3, hand 2: main bet of 25.00.`"""
    stakes = [FUN.figure(result.stake)] if result.stake else []
    if free := _free_stake(round, result):
        stakes.append(f"{FUN.figure(free)} free")
    name = "main bet" if result.bet == MAIN else round.game.bet_name(result.bet)
    where = f"Seat {result.seat}: " if result.seat else ""
    if result.hand is not None and len(round.hands_of(result.seat)) > 1:
        where = f"Seat {result.seat}, hand {result.hand + 1}: "
    return f"{where}{name} of {listed(stakes, 'and')}."


def _busts(round: Round, result: Settled) -> str | None:
    """Where they can push the bet, since cards that are laid sideways no longer show them."""
    bet = round.game.side_bets.get(result.bet)
    busts = [hard_total(hand.cards) for hand in round.hands_of(result.seat) if is_bust(hand.cards)]
    is_needed = bet and bet.pushes_if_seat_busts_with and busts
    return f"The seat bust with {listed(busts, 'and')}." if is_needed else None


def marker(round: Round, book: Rulebook, result: Settled) -> Marker:
    due = result.returned - result.stake
    verb = PAY if due > 0 else TAKE if due < 0 or _loses_a_free_stake(round.game, result) else PUSH

    def correct(reply: Reply) -> Correction | None:
        given = _net_given(round, result, reply)
        if given == due and (PAY if reply.choice == EVEN_MONEY else reply.choice) == verb:
            return None
        cost = Cost(0, _SLOW) if reply.choice == TOO_SLOW else cost_of(given - due, _NO_MONEY)
        rules = _timing(book, result) if reply.choice == LEAVE else []
        right = f"{verb.label} {FUN.figure(abs(due))}" if due else verb.label
        return Correction(
            right, _why(round.game, result), rules + _rules(round.game, book, result), cost
        )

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


def _loses_a_free_stake(game: Game, result: Settled) -> bool:
    """It costs the player nothing, but is no push."""
    is_lost = any(line.odds == LOSE for line in game.main_lines if line.name == result.line)
    return not result.stake and (is_lost or result.reason in _LOSSES)


def _timing(book: Rulebook, result: Settled) -> list[Rule]:
    """Why it is settled now, if that is before the end."""
    if result.bet in (MAIN, INSURANCE):
        return book.cite(Topic.SETTLE_AT_ONCE) if result.reason in _AT_ONCE else []
    return book.cite(Topic.SETTLED_WHEN, side_bet=result.bet)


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
