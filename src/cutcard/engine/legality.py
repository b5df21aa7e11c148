"""The one check of what may be done. The buttons offered and the refusals both come from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.engine.actions import Action
from cutcard.engine.bets import (
    ALONE,
    Bet,
    describe,
    no_main_bet,
    not_your_seat,
    seat_refusal,
    stake_refusal,
)
from cutcard.engine.state import Hand, Phase, Round
from cutcard.rules.errors import Refusal, listed, quoted, suggestion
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


def awaited(round: Round) -> dict[int, int]:
    """The players whom the dealer is waiting for, each with the seat in question."""
    if round.finished:
        return {}
    if asked := round.awaiting_surrender or round.awaiting_insurance:
        return round.first_of_each(asked)
    if hand := round.next_hand:
        return {hand.player: hand.seat}
    return round.first_of_each(sorted(offer.seat for offer in called_offers(round)))


def awaited_moves(round: Round) -> tuple[str, ...]:
    """What is open to each player whom the dealer is waiting for."""
    phase, hand = round.phase, round.next_hand
    legal = open_moves(round, hand) if hand and phase is Phase.PLAYING else _MOVES_IN[phase]
    return tuple(map(str, legal))


def legal_actions(round: Round, player: int = ALONE) -> list[str]:
    """The names of the actions that `play` would accept from the player now."""
    own = (offer.bet for offer in offers(round) if round.owner_of(offer.seat) == player)
    return [*(awaited_moves(round) if player in awaited(round) else ()), *dict.fromkeys(own)]


def open_moves(round: Round, hand: Hand) -> Iterator[Move]:
    """Of a hand that has not ended, when its turn comes."""
    holding, hands = round.holding(hand), len(round.hands_of(hand.seat))
    for move in _MOVES_IN[Phase.PLAYING]:
        if not _why_not(round.game, holding, move, hands):
            yield move


def offers(round: Round) -> list[Offer]:
    """Everyone's."""
    if round.finished:
        return []
    return [
        Offer(id, hand.seat, _cap(round, id, hand.seat))
        for id, bet in round.game.after_deal_bets.items()
        for hand in round.hands
        if hand.index == 0 and not _bet_refusal(round, Action(id, hand.seat, bet.step, hand.player))
    ]


def called_offers(round: Round) -> dict[Offer, str]:
    """Those that the last call still waits for, each with the dealer's words."""
    return {
        offer: terms.last_call
        for offer in offers(round)
        if (terms := round.game.side_bets[offer.bet].after_deal) and terms.last_call
        if round.owner_of(offer.seat) not in round.done_betting
    }


def refusal(round: Round, action: Action) -> Refusal | None:
    if action.name in round.game.after_deal_bets:
        return _bet_refusal(round, action)
    if action.name not in _MOVES:
        right = suggestion(action.name, [*Move, *round.game.after_deal_bets])
        return Refusal("no-such-action", f"this table has no action {quoted(action.name)}; {right}")
    if (action.seat, action.amount) != (None, None):
        return Refusal("bad-action", f"{action.name} takes no seat or amount")
    return _move_refusal(round, Move(action.name), action.player)


def _move_refusal(round: Round, move: Move, player: int) -> Refusal | None:
    phase, hand = round.phase, round.next_hand
    if not round.finished and player not in awaited(round):
        return _not_your_turn(round, player)
    if move not in _MOVES_IN[phase]:
        return _out_of_turn(round, move)
    if not hand or phase is not Phase.PLAYING:
        return None
    why_not = _why_not(round.game, round.holding(hand), move, len(round.hands_of(hand.seat)))
    return Refusal(f"cannot-{move}", why_not) if why_not else None


def _not_your_turn(round: Round, player: int) -> Refusal:
    if all(hand.player != player for hand in round.hands):
        who = f"player {player} has no bet in this round" if player else "it names no player"
        return Refusal("no-such-player", who)
    seats = listed([f"seat {seat}" for seat in awaited(round).values()], "and")
    return Refusal("not-your-turn", f"the dealer is waiting for {seats}")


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
        is_asked = action.player in awaited(round)
        return (
            Refusal(*_COMES_FIRST[round.phase])
            if is_asked
            else _not_your_turn(round, action.player)
        )
    if action.seat is None or action.amount is None:
        return Refusal("bad-action", f"{action.name} needs a seat and an amount")
    if action.seat not in round.seats or type(action.seat) is not int:
        return seat_refusal(round.game, action.seat) or no_main_bet(action.seat)
    if round.owner_of(action.seat) != action.player:
        return not_your_seat(action.seat)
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
