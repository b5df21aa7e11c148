"""What a hand may do and what it wins, by the rules alone, for the oracle and the naive solver.

It reads the keys that a rule file writes, and calls nothing that the engine or the maths call.
"""

from fractions import Fraction
from typing import NamedTuple

from tests.support.rounds.naive_conditions import best, cases_of, hard, holds, is_natural, value

MOVES_WHEN = ("hit", "double", "split", "surrender", "free_double", "free_split")


class Hand(NamedTuple):
    """Stakes are in opening bets."""

    cards: tuple
    partner: str | None = None  # The card that it was split from.
    cash: int = 1
    free: int = 0
    doubles: int = 0
    bet: int = 1  # What a dealer blackjack takes, where it does not take all.
    given_up: bool = False

    @property
    def blackjack(self):
        return not self.partner and is_natural(self.cards)


class NaiveRules:
    """Against one up-card. `multipliers` is what each multiplier card shows."""

    def __init__(self, game, upcard, multipliers):
        self.game, self.upcard, self.multipliers = game, upcard, multipliers
        self.when = {move: cases_of(getattr(game, f"{move}_when")) for move in MOVES_WHEN}
        self.lines = [(line, cases_of(line.when)) for line in game.lines]
        self.peeks = value(upcard) in {"never": (), "ace": (1,), "ace-and-ten": (1, 10)}[game.peek]
        self.early = game.surrender.startswith("early")
        self.surrenders_before_peek = self.early and self.peeks

    def dealer_draws(self, cards):
        soft_17 = (best(cards), hard(cards)) == (17, 7)
        return best(cards) < 17 or (soft_17 and self.game.dealer_hits_soft_17)

    def passes(self, hand, cases, **facts):
        facts |= {"split": bool(hand.partner), "doubled": hand.doubles > 0, "upcard": self.upcard}
        facts |= {"blackjack": hand.blackjack, "split_aces": _is_split_ace(hand)}
        return holds(cases, hand.cards, **facts)

    def ends_at_once(self, hand):
        by_line = (self.passes(hand, cases) for line, cases in self.lines if line.at_once)
        return hand.blackjack or len(hand.cards) == self.game.charlie or any(by_line)

    def waits(self, hand):
        """For the dealer to play."""
        return not (hard(hand.cards) > 21 or hand.given_up or self.ends_at_once(hand))

    def moves(self, hand, hands=1):
        """At a seat with so many `hands`, after any peek. A hand that has ended can only stand."""
        game = self.game
        if best(hand.cards) >= 21 or not self.waits(hand):
            allowed = {}
        elif hand.doubles:
            allowed = {"double": hand.doubles < game.max_doubles, "rescue": game.rescue}
        else:
            draws = game.hit_split_aces or not _is_split_ace(hand)
            allowed = {
                "hit": draws and self.passes(hand, self.when["hit"]),
                "double": draws and self._may_double(hand),
                "split": hands < game.max_split_hands and self._may_split(hand),
                "surrender": draws and not self.surrenders_before_peek and self.may_surrender(hand),
            }
        return ["stand", *(move for move, yes in allowed.items() if yes)]

    def _may_double(self, hand):
        ends, points = self.game.double_on.split("-"), hard(hand.cards)
        if ends == ["none"]:
            return False
        on_total = ends == ["any"] or int(ends[0]) <= points == best(hand.cards) <= int(ends[-1])
        in_time = self.game.double_after_split or not hand.partner
        return on_total and in_time and self.passes(hand, self.when["double"])

    def _may_split(self, hand):
        pair = len(hand.cards) == 2 and value(hand.cards[0]) == value(hand.cards[1])
        again = self.game.resplit_aces or not _is_split_ace(hand)
        return pair and again and self.passes(hand, self.when["split"])

    def may_surrender(self, hand):
        barred = ("none", "early-ten") if value(self.upcard) == 1 else ("none",)
        offered = self.game.surrender not in barred and self.waits(hand)
        return offered and self.passes(hand, self.when["surrender"])

    def doubled(self, hand):
        """Before its card."""
        kind = "free" if self.passes(hand, self.when["free_double"]) else "cash"
        raised = getattr(hand, kind) + hand.cash + hand.free
        return hand._replace(doubles=hand.doubles + 1, **{kind: raised})

    def parted(self, hand):
        """The first hand and the new one, each of one card."""
        first, second = hand.cards
        cash = 0 if self.passes(hand, self.when["free_split"]) else 1
        bet = 0 if self.game.blackjack_takes == "original" else cash
        kept = hand._replace(cards=(first,), partner=hand.partner or second)
        return kept, Hand((second,), first, cash, 1 - cash, bet=bet)

    def profit(self, hand, dealer):
        """In opening bets, against the dealer's finished hand."""
        if is_natural(dealer):
            return self._against_blackjack(hand, dealer)
        if hard(hand.cards) > 21:
            return -hand.cash
        if hand.given_up:
            return Fraction(-hand.cash, 2)
        at_once = self.ends_at_once(hand)
        odds = self._written_odds(hand, () if at_once else dealer)
        if odds is not None:
            return self._paid(hand, odds)
        if at_once:
            return self._paid(hand, self.game.blackjack_pays.profit if hand.blackjack else 1)
        spared = self.game.three_card_bust_pushes and len(dealer) == 3 and hard(dealer) > 21
        if spared and not self._times(hand):
            return 0
        return self._paid(hand, {"win": 1, "tie": 0, "lose": -1}[_result(hand, dealer)])

    def _against_blackjack(self, hand, dealer):
        takes, half = self.game.blackjack_takes, Fraction(-hand.cash, 2)
        double_returned = self.game.double_returned_against_ten and value(self.upcard) == 10
        taken = -hand.cash if takes == "all" and not double_returned else -hand.bet
        if hand.given_up and not hand.doubles:
            return max(half, taken) if self.early else taken
        if hard(hand.cards) > 21 or hand.given_up:
            return taken if takes == "original" else half if hand.given_up else -hand.cash
        odds = self._written_odds(hand, dealer)
        if odds is not None:
            return self._paid(hand, odds)
        return 0 if hand.blackjack else taken

    def _written_odds(self, hand, dealer):
        facts = {
            "dealer": dealer,
            "dealer_blackjack": is_natural(dealer),
            "result": dealer and _result(hand, dealer),
            "multiplied": bool(self._times(hand)),
        }
        for line, cases in self.lines:
            barred = facts["dealer_blackjack"] and not line.against_blackjack
            if self.passes(hand, filter(_asks_for_blackjack, cases) if barred else cases, **facts):
                return (self.game.blackjack_pays if line.pays == "blackjack" else line.pays).profit
        return None

    def _times(self, hand):
        return sum(self.multipliers.get(card, 0) for card in set(hand.cards))

    def _paid(self, hand, odds):
        if odds <= 0:
            return hand.cash * odds
        times = self._times(hand)
        return (hand.cash + hand.free) * (times - 1 if times else odds)


def _is_split_ace(hand):
    return bool(hand.partner) and value(hand.partner) == 1


def _result(hand, dealer):
    ours = 22 if hand.blackjack else best(hand.cards)
    theirs = 22 if is_natural(dealer) else best(dealer) if best(dealer) <= 21 else 0
    return "win" if ours > theirs else "tie" if ours == theirs else "lose"


def _asks_for_blackjack(case):
    of_dealer = (wanted.get("blackjack") for test, wanted in case if test == "dealer")
    return ("dealer_blackjack", True) in case or any(of_dealer)
