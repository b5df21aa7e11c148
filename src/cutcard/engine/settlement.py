"""What each bet returns. A bet is settled as soon as no hidden card can change its result."""

from collections.abc import Iterator
from fractions import Fraction

from cutcard.engine.bets import Bet
from cutcard.engine.events import Ending, Reason, Settled
from cutcard.engine.state import Hand, Round
from cutcard.rules.cards import Card, hard_total, is_bust, total
from cutcard.rules.conditions import Evidence
from cutcard.rules.game import INSURANCE, INSURANCE_PAYS, MAIN
from cutcard.rules.money import scaled
from cutcard.rules.multipliers import hand_multiplier
from cutcard.rules.odds import EVEN_MONEY, Odds
from cutcard.rules.side_bets import Looks, SideBet


def settle(round: Round) -> Round:
    done = {(settled.seat, settled.bet, settled.hand) for settled in round.settlements}
    return round.after(*(settled for settled in _results(round, done) if settled))


def _results(
    round: Round, done: set[tuple[int | None, str, int | None]]
) -> Iterator[Settled | None]:
    for bet in round.bets:
        if bet.bet != MAIN and (bet.seat, bet.bet, None) not in done:
            yield _insurance(round, bet) if bet.bet == INSURANCE else _side_bet(round, bet)
    for hand in round.hands:
        if (hand.seat, MAIN, hand.index) not in done:
            yield _hand(round, hand)


def _hand(round: Round, hand: Hand) -> Settled | None:
    if hand.ending is Ending.BUST:
        return _returning(hand, 0, Reason.BUST, f"Bust with {hard_total(hand.cards)}")
    if round.dealer_blackjack is None:
        return None
    if round.dealer_blackjack:
        return _against_blackjack(round, hand)
    match hand.ending:
        case Ending.SURRENDERED:
            return _returning(hand, hand.bet_minor // 2, Reason.SURRENDER, "Surrendered")
        case Ending.BLACKJACK:
            return _winning(round, hand, Reason.BLACKJACK, "Blackjack", round.game.blackjack_pays)
        case Ending.CHARLIE:
            return _winning(round, hand, Reason.CHARLIE, f"{len(hand.cards)}-card Charlie")
    return _compared(round, hand) if round.finished else None


def _against_blackjack(round: Round, hand: Hand) -> Settled:
    if hand.ending is Ending.BLACKJACK:
        return _returning(hand, hand.stake_minor, Reason.TIE, "Both have blackjack")
    if hand.doubled and round.game.double_returned_against_ten and not round.upcard.is_ace:
        why = "Dealer has blackjack; double returned"
        return _returning(hand, hand.bet_minor, Reason.DOUBLE_RETURNED, why)
    return _returning(hand, 0, Reason.DEALER_BLACKJACK, "Dealer has blackjack")


def _compared(round: Round, hand: Hand) -> Settled:
    if is_bust(round.dealer):
        pushes = round.game.three_card_bust_pushes and len(round.dealer) == 3
        if pushes and not hand_multiplier(hand.cards, round.reveal):
            why = "Dealer busts on three cards"
            return _returning(hand, hand.stake_minor, Reason.THREE_CARD_BUST, why)
        return _winning(round, hand, Reason.DEALER_BUST, "Dealer busts")
    ours, theirs = total(hand.cards).points, total(round.dealer).points
    if ours > theirs:
        return _winning(round, hand, Reason.HIGHER, f"{ours} beats {theirs}")
    if ours == theirs:
        return _returning(hand, hand.stake_minor, Reason.TIE, f"Both have {ours}")
    return _returning(hand, 0, Reason.LOWER, f"{ours} loses to {theirs}")


def _returning(hand: Hand, returned_minor: int, reason: Reason, why: str) -> Settled:
    return Settled(hand.seat, MAIN, hand.index, hand.stake_minor, returned_minor, reason, why)


def _winning(
    round: Round, hand: Hand, reason: Reason, why: str, odds: Odds = EVEN_MONEY
) -> Settled:
    times = hand_multiplier(hand.cards, round.reveal)
    if times is None:
        return _returning(hand, odds.returned(hand.stake_minor), reason, why)
    returned = scaled(hand.stake_minor, Fraction(times))  # A multiplier includes the stake.
    why = f"{why}, ×{times}"
    return Settled(
        hand.seat, MAIN, hand.index, hand.stake_minor, returned, reason, why, multiplier=times
    )


def _insurance(round: Round, bet: Bet) -> Settled | None:
    if round.dealer_blackjack is None:
        return None
    if round.dealer_blackjack:
        why = f"Dealer has blackjack, {INSURANCE_PAYS}"
        return _side_result(bet, INSURANCE_PAYS.returned(bet.amount), Reason.DEALER_BLACKJACK, why)
    return _side_result(bet, 0, Reason.NO_DEALER_BLACKJACK, "No dealer blackjack")


def _side_bet(round: Round, bet: Bet) -> Settled | None:
    rules = round.game.side_bets[bet.bet]
    if not _is_decided(round, rules):
        return None
    pushing_total = rules.pushes_if_seat_busts_with
    if any(hard_total(hand.cards) == pushing_total for hand in round.hands_of(bet.seat)):
        why = f"Seat busts with {pushing_total}"
        return _side_result(bet, bet.amount, Reason.SEAT_BUST_PUSH, why)
    prize = rules.best_prize(_evidence(round, bet.seat, rules.looks_at))
    if prize is None:
        return _side_result(bet, 0, Reason.NO_LINE, _why_no_line(round, rules))
    line, odds = prize
    return _side_result(
        bet, odds.returned(bet.amount), Reason.LINE, f"{line.name}, {odds}", line.name
    )


def _is_decided(round: Round, rules: SideBet) -> bool:
    if round.finished:
        return True
    waits_for_hole_card = rules.asks_about_dealer_blackjack and round.dealer_blackjack is None
    must_wait = waits_for_hole_card or rules.pushes_if_seat_busts_with
    return rules.looks_at.is_face_up and not must_wait


def _evidence(round: Round, seat: int | None, looks_at: Looks) -> Evidence:
    seat_cards: tuple[Card, ...] = round.first_two_cards(seat) if seat else ()
    cards = cards_looked_at(looks_at, seat_cards, round.dealer)
    return Evidence(cards, seat_cards, round.upcard, bool(round.dealer_blackjack))


def cards_looked_at(
    looks_at: Looks, seat_cards: tuple[Card, ...], dealer: tuple[Card, ...]
) -> tuple[Card, ...]:
    return {
        Looks.SEAT: seat_cards,
        Looks.SEAT_AND_UPCARD: (*seat_cards, dealer[0]),
        Looks.SEAT_AND_DEALER: (*seat_cards, *dealer[:2]),
        Looks.UPCARD: dealer[:1],
        Looks.DEALER_FIRST_TWO: dealer[:2],
        Looks.DEALER_HAND: dealer,
    }[looks_at]


def _why_no_line(round: Round, rules: SideBet) -> str:
    if rules.looks_at is not Looks.DEALER_HAND or is_bust(round.dealer):
        return "No winning line"
    if round.dealer_blackjack:
        return "Dealer has blackjack"
    return f"Dealer stands on {total(round.dealer).points}"


def _side_result(
    bet: Bet, returned_minor: int, reason: Reason, why: str, line: str | None = None
) -> Settled:
    return Settled(bet.seat, bet.bet, None, bet.amount, returned_minor, reason, why, line)
