"""The one check of what may be done. The buttons offered and the refusals both come from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet, describe, no_main_bet, seat_refusal, stake_refusal
from cutcard.engine.state import Hand, Phase, Round
from cutcard.rules.errors import Refusal, quoted, suggestion
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet import moves
from cutcard.rules.main_bet.hand import Holding

INSURANCE_MOVES = (Move.INSURE, Move.DECLINE, Move.INSURE_ALL, Move.DECLINE_ALL)
_MOVES = frozenset(Move)
_MOVES_IN = {
    Phase.SURRENDER: (Move.SURRENDER, Move.PLAY_ON),
    Phase.INSURANCE: INSURANCE_MOVES,
    Phase.PLAYING: (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.RESCUE),
    Phase.LAST_CALL: (Move.NO_MORE_BETS,),
    Phase.FINISHED: (),
}
_COMES_FIRST = {
    Phase.SURRENDER: ("surrender-first", "early surrender comes first; surrender or play on"),
    Phase.INSURANCE: ("insurance-first", "insurance comes first; accept or decline it"),
}


@dataclass(frozen=True, slots=True)
class Offer:
    """A seat that may place a bet now, and the most that the game's rules let it stake."""

    bet: str
    seat: int
    max: int | None


def legal_actions(round: Round) -> list[str]:
    """The names of the actions that `play` would accept now."""
    phase, hand = round.phase, round.next_hand
    legal = open_moves(round, hand) if hand and phase is Phase.PLAYING else _MOVES_IN[phase]
    return [*map(str, legal), *{offer.bet: None for offer in offers(round)}]


def open_moves(round: Round, hand: Hand) -> Iterator[Move]:
    """Of a hand that has not ended, when its turn comes."""
    holding, hands = round.holding(hand), len(round.hands_of(hand.seat))
    for move in _MOVES_IN[Phase.PLAYING]:
        if not _why_not(round.game, holding, move, hands):
            yield move


def offers(round: Round) -> list[Offer]:
    if round.finished:
        return []
    return [
        Offer(id, seat, _cap(round, id, seat))
        for id, bet in round.game.after_deal_bets.items()
        for seat in round.seats
        if refusal(round, Action(id, seat, bet.step)) is None
    ]


def refusal(round: Round, action: Action) -> Refusal | None:
    if action.name in round.game.after_deal_bets:
        return _bet_refusal(round, action)
    if action.name not in _MOVES:
        right = suggestion(action.name, [*Move, *round.game.after_deal_bets])
        return Refusal("no-such-action", f"this table has no action {quoted(action.name)}; {right}")
    if (action.seat, action.amount) != (None, None):
        return Refusal("bad-action", f"{action.name} takes no seat or amount")
    return _move_refusal(round, Move(action.name))


def _move_refusal(round: Round, move: Move) -> Refusal | None:
    phase, hand = round.phase, round.next_hand
    if move not in _MOVES_IN[phase]:
        return _out_of_turn(round, move)
    if not hand or phase is not Phase.PLAYING:
        return None
    why_not = _why_not(round.game, round.holding(hand), move, len(round.hands_of(hand.seat)))
    return Refusal(f"cannot-{move}", why_not) if why_not else None


def _out_of_turn(round: Round, move: Move) -> Refusal:
    if round.finished:
        return Refusal("round-over", "the round is over")
    if round.phase in _COMES_FIRST:
        return Refusal(*_COMES_FIRST[round.phase])
    if move in INSURANCE_MOVES:
        if not round.game.insurance:
            return Refusal("no-insurance", "this table has no insurance")
        why = "has been answered" if round.upcard.is_ace else "needs an ace up"
        return Refusal("no-insurance", f"insurance {why}")
    if move is Move.PLAY_ON:
        return Refusal("cannot-play-on", "play-on answers an early surrender, and none is offered")
    if move is Move.NO_MORE_BETS:
        return Refusal("no-last-call", "the dealer is not calling for bets")
    return Refusal("hands-done", "every hand is done; place a bet or say no-more-bets")


def _why_not(game: Game, hand: Holding, move: Move, hands: int) -> str | None:
    why_not = moves.why_not(game, hand, move, hands)
    if not why_not and move is Move.SURRENDER and moves.asks_before_peek(game, hand.upcard):
        return moves.NOT_OFFERED_AGAIN
    return why_not


def _bet_refusal(round: Round, action: Action) -> Refusal | None:
    name = round.game.bet_name(action.name)
    if round.finished:
        why = "the round is over" if round.game.dealer_cards_face_up else "the hole card is showing"
        return Refusal("bet-too-late", f"{why}, so {name} is closed")
    if round.phase in _COMES_FIRST:
        return Refusal(*_COMES_FIRST[round.phase])
    if action.seat is None or action.amount is None:
        return Refusal("bad-action", f"{action.name} needs a seat and an amount")
    if action.seat not in round.seats or type(action.seat) is not int:
        return seat_refusal(round.game, action.seat) or no_main_bet(action.seat)
    if round.amount_on(action.seat, action.name):
        return Refusal("bet-is-final", f"seat {action.seat} already has its {name} bet")
    bet = Bet(action.name, action.amount, action.seat)
    if refused := stake_refusal(round.game, bet):
        return refused
    cap = _cap(round, bet.bet, action.seat)
    if cap is not None and bet.amount > cap:
        sentence = f"{describe(round.game, bet)} is capped by the main bet: at most {{max}}"
        return Refusal("above-main-bet", sentence, max=cap)
    return None


def _cap(round: Round, bet: str, seat: int) -> int | None:
    terms = round.game.side_bets[bet].after_deal
    times = terms.max_times_main_bet if terms else None
    return times * round.amount_on(seat) if times else None
