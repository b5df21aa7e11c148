"""The one check of what may be done. The buttons offered and the refusals both come from it."""

from dataclasses import dataclass

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet, describe, no_main_bet, seat_refusal, stake_refusal
from cutcard.engine.state import Hand, Phase, Round
from cutcard.rules.cards import total
from cutcard.rules.errors import Refusal, quoted, suggestion
from cutcard.rules.game import Move

INSURANCE_MOVES = (Move.INSURE, Move.DECLINE, Move.INSURE_ALL, Move.DECLINE_ALL)
_MOVES = tuple(Move)
_PLAYING_MOVES = tuple(move for move in Move if move not in INSURANCE_MOVES)


@dataclass(frozen=True, slots=True)
class Offer:
    """A seat that may place a bet now, and the most that the game's rules let it stake."""

    bet: str
    seat: int
    max: int | None


def legal_actions(round: Round) -> list[str]:
    """The names of the actions that `play` would accept now."""
    if round.finished:
        return []
    candidates = INSURANCE_MOVES if round.phase is Phase.INSURANCE else _PLAYING_MOVES
    moves = [str(move) for move in candidates if _move_refusal(round, move) is None]
    return moves + list(dict.fromkeys(offer.bet for offer in offers(round)))


def offers(round: Round) -> list[Offer]:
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
    if round.finished:
        return Refusal("round-over", "the round is over")
    if round.phase is Phase.INSURANCE:
        return None if move in INSURANCE_MOVES else _insurance_first()
    if move in INSURANCE_MOVES:
        why = "has been answered" if round.upcard.is_ace else "needs an ace up"
        return Refusal("no-insurance", f"insurance {why}")
    hand = round.next_hand
    if move is Move.NO_MORE_BETS:
        return Refusal("no-last-call", "the dealer is not calling for bets") if hand else None
    if hand is None:
        return Refusal("hands-done", "every hand is done; place a bet or say no-more-bets")
    why_not = _why_not(round, hand, move)
    return Refusal(f"cannot-{move}", why_not) if why_not else None


def _why_not(round: Round, hand: Hand, move: Move) -> str | None:
    if move in (Move.HIT, Move.DOUBLE) and hand.is_split_ace and not round.game.hit_split_aces:
        return "split aces get one card each"
    match move:
        case Move.DOUBLE:
            return _why_not_double(round, hand)
        case Move.SPLIT:
            return _why_not_split(round, hand)
        case Move.SURRENDER if round.game.surrender == "none":
            return "this table has no surrender"
        case Move.SURRENDER if len(hand.cards) > 2 or hand.from_split:
            return "surrender is the first decision on a hand"
    return None


def _why_not_double(round: Round, hand: Hand) -> str | None:
    if len(hand.cards) != 2:
        return "double needs two cards"
    if hand.from_split and not round.game.double_after_split:
        return "this table has no double after a split"
    if not round.game.may_double(total(hand.cards)):
        return f"this table doubles only on a hard {round.game.double_on}"
    return None


def _why_not_split(round: Round, hand: Hand) -> str | None:
    most = round.game.max_split_hands
    if len(hand.cards) != 2 or hand.cards[0].points != hand.cards[1].points:
        return "split needs two cards of equal value"
    if most == 1:
        return "this table has no splitting"
    if len(round.hands_of(hand.seat)) >= most:
        return f"a seat splits into at most {most} hands"
    if hand.is_split_ace and not round.game.resplit_aces:
        return "split aces cannot be split again"
    return None


def _bet_refusal(round: Round, action: Action) -> Refusal | None:
    name = round.game.bet_name(action.name)
    if round.finished:
        return Refusal("bet-too-late", f"the hole card is showing, so {name} is closed")
    if round.phase is Phase.INSURANCE:
        return _insurance_first()
    if action.seat is None or action.amount is None:
        return Refusal("bad-action", f"{action.name} needs a seat and an amount")
    if action.seat not in round.seats or type(action.seat) is not int:
        return seat_refusal(action.seat) or no_main_bet(action.seat)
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


def _insurance_first() -> Refusal:
    return Refusal("insurance-first", "insurance comes first; accept or decline it")
