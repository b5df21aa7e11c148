"""The main bet by plain recursion over the rules, sharing nothing with `cutcard.maths`.

The hole card is dealt first and conditioned on, hands hold real cards, and a split is dealt out
card by card. It is only quick with a small Charlie, a high up-card or a short shoe.
"""

from collections import Counter, defaultdict
from functools import cache

from cutcard.rules.cards import DECK

BUST, THREE_CARD_BUST, NATURAL = "bust", "three-card bust", "blackjack"
POINTS = {card: card.points for card in DECK}


def count(points):
    """The total, and whether it is soft."""
    soft = 1 in points and sum(points) <= 11
    return sum(points) + 10 * soft, soft


@cache
def total(hand):
    return count([POINTS[card] for card in hand])[0]


def plus(cards, *more):
    return tuple(sorted((*cards, *more)))


@cache
def _dealer_end(points, hits_soft_17):
    reached, soft = count(points)
    if reached > 21:
        return THREE_CARD_BUST if len(points) == 3 else BUST
    if reached == 21 and len(points) == 2:
        return NATURAL
    return None if reached < 17 or (reached == 17 and soft and hits_soft_17) else reached


@cache
def _dealer_draws(points, hits_soft_17):
    after = [plus(points, card) for card in range(1, 11)]
    return [
        (card, points.count(card), hand, _dealer_end(hand, hits_soft_17))
        for card, hand in enumerate(after, start=1)
    ]


@cache
def _dealer_ends(shoe, up, ruled_out, hits_soft_17):
    """`shoe` is counts by points, the up-card among them. The hole card is not `ruled_out`."""
    ends, drawing = defaultdict(float), {(up,): 1.0}
    while drawing:
        earlier, drawing = drawing, defaultdict(float)
        for points, chance in earlier.items():
            barred = ruled_out if len(points) == 1 else 0
            cards = sum(shoe) - len(points) - shoe[barred]
            for card, held, hand, end in _dealer_draws(points, hits_soft_17):
                if card != barred and shoe[card] > held:
                    (ends if end else drawing)[end or hand] += chance * (shoe[card] - held) / cards
    return dict(ends)


def shoe_of(game, reveal, gone=()):
    """Counts by card, where one card stands for all of its value that carry no multiplier."""
    shoe = Counter()
    for card, copies in (Counter(DECK * game.decks) - Counter(gone)).items():
        shoe[stand_in(card, reveal)] += copies
    return shoe


def stand_in(card, reveal):
    shown = [each.card for each in reveal]
    plain = (other for other in DECK if other.points == card.points and other not in shown)
    return card if card in shown else next(plain)


class NaiveSolver:
    """For one up-card. Everything is given that a peek found no blackjack.

    Hands are sorted tuples, and `partner` is the card that a hand was split from.
    """

    def __init__(self, game, reveal, upcard, gone=()):
        self.game, self.upcard = game, stand_in(upcard, reveal)
        self.times = {each.card: float(each.times) for each in reveal}
        self.shoe = shoe_of(game, reveal, gone)
        peeks = {"never": (), "ace": (1,), "ace-and-ten": (1, 10)}[game.peek]
        self.ruled_out = 11 - upcard.points if upcard.points in peeks else 0
        for method in ("draws", "dealer", "profit", "finished", "values"):
            setattr(self, method, cache(getattr(self, method)))

    def draws(self, seen):
        left = self.shoe - Counter((*seen, self.upcard))
        holes = Counter({card: n for card, n in left.items() if POINTS[card] != self.ruled_out})
        in_hole, cards = 1 / holes.total(), left.total() - 1
        return [(card, (n - holes[card] * in_hole) / cards) for card, n in left.items()]

    def dealer(self, seen):
        shoe = [0] * 11
        for card, copies in self.shoe.items():
            shoe[POINTS[card]] += copies - seen.count(card)
        hits = self.game.dealer_hits_soft_17
        return _dealer_ends(tuple(shoe), self.upcard.points, self.ruled_out, hits)

    def profit(self, hand, last_action, was_split, dealer):
        game, stake = self.game, 2 if last_action == "double" else 1
        natural = total(hand) == 21 and len(hand) == 2 and not was_split
        times = sum(self.times.get(card, 0) for card in set(hand))
        if total(hand) > 21:
            return -stake
        if dealer == NATURAL:
            returned = game.double_returned_against_ten and not self.upcard.is_ace
            return 0 if natural else -1 if returned else -stake
        if last_action == "surrender":
            return -0.5
        if natural:
            return times - 1 if times else float(game.blackjack_pays.profit)
        win = stake * (times - 1 if times else 1)
        if len(hand) == game.charlie or dealer == BUST:
            return win
        if dealer == THREE_CARD_BUST:
            return 0 if game.three_card_bust_pushes and not times else win
        return win if total(hand) > dealer else 0 if total(hand) == dealer else -stake

    def finished(self, hand, last_action, partner):
        if total(hand) > 21:
            return self.profit(hand, last_action, bool(partner), None)
        ends = self.dealer(plus(hand, partner) if partner else hand).items()
        return sum(p * self.profit(hand, last_action, bool(partner), end) for end, p in ends)

    def values(self, hand, partner=None):
        """Of every legal action but a split."""
        game, values = self.game, {"stand": self.finished(hand, "stand", partner)}
        one_card_only = partner and partner.is_ace and not game.hit_split_aces
        if total(hand) >= 21 or len(hand) == game.charlie or one_card_only:
            return values
        seen = plus(hand, partner) if partner else hand
        drawn = [(plus(hand, card), chance) for card, chance in self.draws(seen)]
        values["hit"] = sum(p * max(self.values(after, partner).values()) for after, p in drawn)
        if len(hand) > 2:
            return values
        points, soft = count([POINTS[card] for card in hand])
        least = {"9-11": 9, "10-11": 10}.get(game.double_on)
        right_total = not least or (not soft and least <= points <= 11)
        if right_total and (game.double_after_split or not partner):
            values["double"] = sum(p * self.finished(h, "double", partner) for h, p in drawn)
        if game.surrender == "late" and not partner:
            values["surrender"] = self.finished(hand, "surrender", partner)
        return values

    def best(self, hand, partner=None):
        values = self.values(hand, partner)
        return max(values, key=values.get)

    def split_once(self, first, second):
        """The other hand's cards are as good as unseen, so each hand can be valued alone."""
        return sum(
            chance * max(self.values(plus([own], card), partner).values())
            for own, partner in ((first, second), (second, first))
            for card, chance in self.draws(plus([first], second))
        )

    def most_hands(self, card):
        no_resplit = card.is_ace and not self.game.resplit_aces
        return min(self.game.max_split_hands, 2 if no_resplit else 4)
