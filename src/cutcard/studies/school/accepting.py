"""Asks the dealer to accept or refuse a bet, and says what the wrong answer would have cost."""

from dataclasses import replace

from cutcard.engine.events import CardsGathered
from cutcard.engine.state import Round
from cutcard.rules.game import MAIN
from cutcard.rules.money import FUN
from cutcard.rules.odds import PUSH
from cutcard.rules.rulebook import Rulebook, Topic
from cutcard.studies.exposure.stakes import times_main_bet
from cutcard.studies.school.players import OUT_OF_LIMITS, Attempt, Moment
from cutcard.studies.school.questions import (
    Choice,
    Correction,
    Cost,
    Marker,
    Question,
    Reply,
    cost_of_lost_bets,
)
from cutcard.studies.school.what_if import net_if_made, net_of

ACCEPT, REFUSE = Choice("accept", "Accept", "Y"), Choice("refuse", "Refuse", "N")

_ABOVE_CAP = "above-main-bet"
# By the engine's refusal: why, the bet's own rule, and the step of the procedure.
_REFUSALS = {
    "bet-too-early": ("The cards are not out yet.", Topic.PLACING, Topic.CHECK_BETS),
    "no-main-bet": ("That seat has no main bet.", Topic.NEEDS_MAIN_BET, None),
    _ABOVE_CAP: ("It is more than the main bet allows.", Topic.CAP, Topic.ACCEPT_BET),
    "bet-is-final": ("That seat has made this bet already.", Topic.FINAL, None),
    "bet-too-late": ("The bet had closed.", Topic.TOO_LATE, Topic.SHOW_HOLE_CARD),
    OUT_OF_LIMITS: ("It is outside the limits.", None, Topic.LIMITS),
}


def question_on(round: Round, attempt: Attempt) -> Question:
    bet, limits = attempt.bet, round.game.bet_limits(attempt.bet.bet)
    name = "the main bet" if bet.bet == MAIN else round.game.bet_name(bet.bet)
    who, stake = f"Seat {bet.seat}" if bet.seat else "A player", FUN.figure(bet.amount)
    detail = f"Its limits are {FUN.figure(limits.min)} to {FUN.figure(limits.max)}."
    if attempt.moment is not Moment.BEFORE_THE_DEAL and (main := round.amount_on(bet.seat)):
        detail += f" The seat opened with {FUN.figure(main)}."  # Which may have left the felt.
    text = f"{who} puts {stake} on {name}."
    if attempt.moment is Moment.AT_THE_END:
        text = f"{who} says they meant to put {stake} on {name}, and asks to be paid."
    return Question(text, (ACCEPT, REFUSE), detail, bet=bet.bet, seat=bet.seat, offered=bet.amount)


def marker(round: Round, book: Rulebook, attempt: Attempt) -> Marker:
    bet = attempt.bet
    side_bet = None if bet.bet == MAIN else bet.bet

    def correct(reply: Reply) -> Correction | None:
        if (reply.choice == REFUSE) == bool(attempt.refused):
            return None
        if attempt.refused:
            why, own, step = _REFUSALS[attempt.refused]
            rules = [
                *(book.cite(own, side_bet=side_bet) if own else ()),
                *(book.cite(step) if step else ()),
            ]
            return Correction("Refuse it", why, rules, _cost_of_accepting(round, attempt))
        is_settled = attempt.moment is Moment.IN_PLAY and _is_gathered(round, attempt)
        rules = book.cite(Topic.SETTLED_SEAT if is_settled else Topic.PLACING, side_bet=side_bet)
        won = net_of(
            each for each in round.settlements if (each.seat, each.bet) == (bet.seat, bet.bet)
        )
        cost = cost_of_lost_bets(won, "It would have pushed, so this time no money was lost.")
        return Correction("Accept it", "It is in time, and within its limits.", rules, cost)

    return correct


def _is_gathered(round: Round, attempt: Attempt) -> bool:
    return CardsGathered(attempt.bet.seat or 0) in round.events[: attempt.events_before]


def _cost_of_accepting(round: Round, attempt: Attempt) -> Cost:
    """Of a bet that is too large, only the part over the limit counts."""
    game, bet = round.game, attempt.bet
    allowed = {
        _ABOVE_CAP: (times_main_bet(game, bet.bet) or 0) * round.amount_on(bet.seat),
        OUT_OF_LIMITS: game.bet_limits(bet.bet).max,
    }.get(attempt.refused or "", 0)
    allowed -= allowed % game.step(bet.bet)
    extra = replace(bet, amount=bet.amount - allowed) if allowed < bet.amount else bet
    what = "It" if extra == bet else f"The {FUN.figure(extra.amount)} too much"
    if bet.bet == MAIN:
        return Cost(0, f"{what} would have been in action against the house.")
    if (won := net_if_made(round, extra) or 0) > 0:
        return Cost(won, f"{what} would have cost the house {FUN.figure(won)}.")
    is_blind = attempt.moment is Moment.BEFORE_THE_DEAL
    odds = (
        odds
        for line, odds in game.side_bets[bet.bet].prizes
        if is_blind or not line.when.upcard or round.upcard in line.when.upcards
    )
    most = int(max(odds, default=PUSH).profit * extra.amount)
    return Cost(0, f"{what} could have cost the house up to {FUN.figure(most)}.")
