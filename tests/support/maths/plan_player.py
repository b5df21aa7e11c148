"""A player who follows a plan at the engine's table, to set beside the simulator's kernels."""

from fractions import Fraction
from math import floor

from cutcard import Bet, deal, legal_actions, play
from cutcard.engine.actions import Action
from cutcard.engine.legality import offers, open_moves
from cutcard.engine.state import Phase
from cutcard.rules.cards import DECK, total
from cutcard.simulation.plan import IndexHand

PREFERENCE = ("split", "surrender", "rescue", "double", "hit")


class PlanPlayer:
    """Plays one round. `wishes` gives the moves that it would like, where no index speaks."""

    def __init__(self, scenario, wishes, discards, shoe):
        self.scenario, self.plan, self.game = scenario, scenario.plan, scenario.game
        self.wishes, self.discards, self.shoe = wishes, discards, shoe
        self.round = None

    def play(self):
        """The net of each bet in chips, all seats together. `self.round` is left finished."""
        ramp, count = self.plan.ramp, self.count(self.plan)
        reached = [step for step in sorted(ramp) if step <= count]
        self.units = ramp[reached[-1]] if reached else self.plan.units
        self.round = deal(self.game, self.bets(), self.shoe, self.scenario.reveal or ())
        while not self.round.finished:
            self.round = play(self.round, self.action())
        net = dict.fromkeys(["main", "insurance", *self.plan.side_bets], 0)
        for settled in self.round.settlements if self.units else ():
            net[settled.bet] += settled.returned - settled.stake
        return net

    def bets(self):
        """Someone else plays the hands of a player who sits the round out."""
        seats, chips = range(1, self.scenario.seats + 1), self.scenario.chips
        bets = [Bet("main", max(self.units, 1) * chips, seat) for seat in seats]
        for id, bet in self.game.side_bets.items():
            if not bet.after_deal and (units := self.side_units(id)):
                bets += [
                    Bet(id, units * chips, s) for s in (seats if bet.per == "seat" else [None])
                ]
        return bets

    def side_units(self, id):
        betting = self.plan.side_bets[id]
        if (
            betting.at is not None
            and self.count(betting if betting.tags else self.plan) < betting.at
        ):
            return 0
        if betting.upcards and self.round.upcard not in betting.upcards:
            return 0
        return betting.units if self.units else 0

    def action(self):
        if self.round.phase is Phase.INSURANCE:
            insures = self.plan.insure is not None and self.count(self.plan) >= self.plan.insure
            return "insure-all" if insures else "decline-all"
        if self.round.phase is Phase.LAST_CALL:
            for offer in offers(self.round):
                if amount := self.side_units(offer.bet) * self.scenario.chips:
                    return Action(offer.bet, offer.seat, min(amount, offer.max or amount))
            return "no-more-bets"
        wishes, legal = self.by_index(self.wishes(self.round)), legal_actions(self.round)
        if self.round.phase is Phase.SURRENDER:
            splits = "split" in wishes and "split" in open_moves(self.round, self.round.next_hand)
            return "surrender" if "surrender" in wishes and not splits else "play-on"
        return next((move for move in PREFERENCE if move in wishes and move in legal), "stand")

    def by_index(self, wishes):
        if self.round.next_hand.doubled or self.game.dealer_cards_face_up:
            return wishes
        cards, up = self.round.next_hand.cards, self.round.upcard.points - 1
        by_total = IndexHand(*total(cards), None, up)
        is_pair = len(cards) == 2 and cards[0].points == cards[1].points
        as_pair = by_total._replace(pair=cards[0].points - 1) if is_pair else None
        for move in ("stand", "double", "surrender", "split"):
            indexes = getattr(self.plan.plays, move)
            if (index := indexes.get(as_pair, indexes.get(by_total))) is None:
                continue
            made = self.count(self.plan) >= index
            if made and as_pair in indexes:
                wishes -= {"split"}
            wish, wanted = ("hit", not made) if move == "stand" else (move, made)
            wishes = wishes | {wish} if wanted else wishes - {wish}
        return wishes

    def count(self, system):
        if system.tags is None:
            return 0
        seen = list(self.discards)
        if self.round:
            seen += [card for hand in self.round.hands for card in hand.cards]
            seen += self.round.dealer[: 1 + self.game.dealer_cards_face_up]
        running = system.start + sum(Fraction(system.tags[DECK.index(card)]) for card in seen)
        if system.count == "running":
            return floor(running)
        deck = len(self.game.deck)
        decks, step = Fraction(self.unseen(), deck), Fraction(str(system.decks_to_nearest))
        step = max(step, Fraction(1, deck))
        return floor(running / (step * max(floor(decks / step + Fraction(1, 2)), 1)))

    def unseen(self):
        """A dry shoe goes on from the discards."""
        left = self.game.shoe_size - len(self.discards)
        if self.round is None:
            return left
        dealt = self.round.cards_dealt
        refills = (len(self.discards) or self.game.shoe_size) if dealt > left else 0
        return left + refills - dealt + (not self.game.dealer_cards_face_up)
