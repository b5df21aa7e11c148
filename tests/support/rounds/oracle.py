"""A second dealer, written straight from the rules. It shares no code with the engine.

It knows main bets, insurance, and side bets on how a seat's play ends. It takes cards as text.
"""

from fractions import Fraction

from tests.support.rounds.naive_conditions import cases_of, holds, is_natural, value
from tests.support.rounds.naive_rules import Hand, NaiveRules


class Oracle:
    """Plays the whole round. `choices` gathers the moves open at each decision."""

    def __init__(self, game, stakes, shoe, multipliers, moves, bet_on_dealer):
        self.shoe, self.moves, self.choices = iter(shoe), iter(moves), []
        self.seats = {seat: [self.dealt_to(Hand(()))] for seat in sorted(stakes)}
        self.dealer = (next(self.shoe),)
        for hands in self.seats.values():
            hands[0] = self.dealt_to(hands[0])
        self.dealer += (next(self.shoe),)
        self.rules = rules = NaiveRules(game, self.dealer[0], multipliers)

        if rules.surrenders_before_peek:
            self.early_surrender()
        insures = value(self.dealer[0]) == 1 and game.insurance_pays != "none"
        insured = self.insurance() if insures else []
        blackjack = is_natural(self.dealer)
        if not (blackjack and (rules.peeks or game.dealer_cards_face_up)):
            for hands in self.seats.values():
                for place, _ in enumerate(hands):  # A split adds to the list as it goes.
                    self.play(hands, place)
        self.hands = [hand for hands in self.seats.values() for hand in hands]
        if bet_on_dealer or any(map(rules.waits, self.hands)):
            while rules.dealer_draws(self.dealer):
                self.dealer += (next(self.shoe),)

        self.net = {
            f"{seat}/main": stakes[seat] * sum(rules.profit(hand, self.dealer) for hand in hands)
            for seat, hands in self.seats.items()
        }
        for seat in insured:
            odds = game.insurance_pays.profit if blackjack else -1
            self.net[f"{seat}/insurance"] = Fraction(stakes[seat], 2) * odds

    def side_bet(self, bet, seat):
        """Its profit for each unit."""
        hands, net = self.seats[seat], self.net[f"{seat}/main"]
        facts = {
            "blackjack": hands[0].blackjack,
            "free_stakes": sum(hand.free for hand in hands),
            "main_bet": "win" if net > 0 else "lose" if net < 0 else "push",
        }
        lines = (line for line in bet.lines if holds(cases_of(line.when), hands[0].cards, **facts))
        return max((line.odds(bet.paytable).profit for line in lines), default=-1)

    def dealt_to(self, hand):
        return hand._replace(cards=(*hand.cards, next(self.shoe)))

    def ask(self, *moves):
        self.choices.append(set(moves))
        return next(self.moves)

    def early_surrender(self):
        for hands in self.seats.values():
            if self.rules.may_surrender(hands[0]):
                answer = self.ask("surrender", "play-on")
                hands[0] = hands[0]._replace(given_up=answer == "surrender")

    def insurance(self):
        insured, answer = [], ""
        for seat in (seat for seat, hands in self.seats.items() if not hands[0].given_up):
            if not answer.endswith("-all"):
                answer = self.ask("insure", "decline", "insure-all", "decline-all")
            if answer.startswith("insure"):
                insured.append(seat)
        return insured

    def play(self, hands, place):
        while True:
            hand = hands[place]
            moves = ["hit"] if len(hand.cards) == 1 else self.rules.moves(hand, len(hands))
            match self.ask(*moves) if len(moves) > 1 else moves[0]:
                case "stand":
                    return
                case "hit":
                    hands[place] = self.dealt_to(hand)
                case "double":
                    hands[place] = self.dealt_to(self.rules.doubled(hand))
                case "split":
                    hands[place : place + 1] = self.rules.parted(hand)
                case "surrender" | "rescue":
                    hands[place] = hand._replace(given_up=True)
