"""What a finished hand returns. The table asks hand by hand, and the maths for each class."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from cutcard.rules.cards import Card, is_bust, is_two_card_21
from cutcard.rules.conditions import Evidence
from cutcard.rules.game import Game
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.lines import MainLine
from cutcard.rules.main_bet.moves import ending_line, surrenders_early
from cutcard.rules.reasons import Reason

_WIN, _PUSH, _HALF, _LOSS = Fraction(1), Fraction(0), Fraction(-1, 2), Fraction(-1)


class Verdict(NamedTuple):
    reason: Reason
    profit: Fraction  # A win is for each unit of the whole stake, and a loss for each of cash.
    line: MainLine | None = None

    def returned(self, stake: Stake, times: Fraction | None = None) -> Fraction:
        """In opening bets, cash included. A multiplier takes the place of a win's odds."""
        if self.profit.numerator <= 0:
            return (self.profit + 1) * stake.cash
        return (self.profit if times is None else times - 1) * stake.whole + stake.cash


def verdict(game: Game, hand: Holding, dealer: tuple[Card, ...], given_up: bool = False) -> Verdict:
    """`given_up` is a surrender, or a rescue if the hand was doubled.

    Only a hand that stood needs the dealer's finished hand. For any other, `dealer` need only show
    whether there is a blackjack.
    """
    return verdicts(game, hand, [dealer], given_up)[0]


def verdicts(
    game: Game, hand: Holding, dealers: Sequence[tuple[Card, ...]], given_up: bool
) -> list[Verdict]:
    """Against each of the dealer's hands."""
    known = _lost_already(hand, given_up)
    if not known and ending_line(game, hand):
        known = _by_lines(game.main_lines, hand.evidence())
    waiting = [line for line in game.main_lines if not line.at_once]
    return [
        _against_blackjack(game, hand, dealer, given_up)
        if is_two_card_21(dealer)
        else known or _by_lines(waiting, hand.evidence(dealer))
        for dealer in dealers
    ]


def _by_lines(lines: Iterable[MainLine], evidence: Evidence) -> Verdict:
    for line in lines:
        if line.holds(evidence):
            return Verdict(line.reason, line.odds.profit, line)
    if evidence.result == "win":
        return Verdict(Reason.DEALER_BUST if is_bust(evidence.dealer) else Reason.HIGHER, _WIN)
    return Verdict(Reason.TIE, _PUSH) if evidence.result == "tie" else Verdict(Reason.LOWER, _LOSS)


def _lost_already(hand: Holding, given_up: bool) -> Verdict | None:
    if is_bust(hand.cards):
        return Verdict(Reason.BUST, _LOSS)
    if given_up:
        return Verdict(Reason.RESCUE if hand.stake.doubles else Reason.SURRENDER, _HALF)
    return None


def _against_blackjack(
    game: Game, hand: Holding, dealer: tuple[Card, ...], given_up: bool
) -> Verdict:
    if lost := _lost_already(hand, given_up):
        taken = _taken(game, hand)
        if lost.reason is Reason.SURRENDER:
            is_kept = lost.returned(hand.stake) >= taken.returned(hand.stake)
            return lost if is_kept and surrenders_early(game) else taken
        if game.blackjack_takes != "original":
            return lost
        return lost if taken.returned(hand.stake) == lost.returned(hand.stake) else taken
    evidence = hand.evidence(dealer)
    for line in game.main_lines:
        if line.holds(evidence):
            return Verdict(line.reason, line.odds.profit, line)
    return Verdict(Reason.TIE, _PUSH) if evidence.is_blackjack else _taken(game, hand)


def _taken(game: Game, hand: Holding) -> Verdict:
    """By a dealer blackjack."""
    stake, takes = hand.stake, game.blackjack_takes
    if takes == "all" and game.double_returned_against_ten and not hand.upcard.is_ace:
        takes = "one-a-hand"
    lost = {"all": stake.cash, "one-a-hand": stake.bet, "original": int(stake.opening)}[takes]
    if lost == stake.cash:
        return Verdict(Reason.DEALER_BLACKJACK, _LOSS)
    reason = Reason.DOUBLE_RETURNED if lost == stake.bet else Reason.BET_RETURNED
    return Verdict(reason, Fraction(-lost, stake.cash))
