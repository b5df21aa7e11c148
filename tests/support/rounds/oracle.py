"""A second dealer, written straight from the rules. It shares no code with the engine.

It knows main bets and insurance only, and takes cards as text and rules as a plain table.
"""

from dataclasses import dataclass
from fractions import Fraction


def value(card):
    return 1 if card[0] == "A" else 10 if card[0] in "TJQK" else int(card[0])


def hard(cards):
    return sum(map(value, cards))


def best(cards):
    return hard(cards) + (10 if 1 in map(value, cards) and hard(cards) <= 11 else 0)


@dataclass
class Box:
    seat: int
    cards: list
    split: bool = False
    bets: int = 1
    surrendered: bool = False

    @property
    def blackjack(self):
        return not self.split and len(self.cards) == 2 and best(self.cards) == 21


class Oracle:
    """Plays the whole round. `choices` gathers the moves open at each decision."""

    def __init__(self, rules, stakes, shoe, multipliers, moves, bet_on_dealer):
        self.rules, self.multipliers = rules, multipliers
        self.shoe, self.moves, self.choices = iter(shoe), iter(moves), []
        self.boxes = [Box(seat, [next(self.shoe)]) for seat in sorted(stakes)]
        self.dealer = [next(self.shoe)]
        for cards in (*(box.cards for box in self.boxes), self.dealer):
            cards.append(next(self.shoe))
        self.up, self.dealer_blackjack = value(self.dealer[0]), best(self.dealer) == 21
        insured = self.insurance(sorted(stakes)) if self.up == 1 else []
        peeks = self.up in {"never": (), "ace": (1,), "ace-and-ten": (1, 10)}[rules["peek"]]
        if not (peeks and self.dealer_blackjack):
            for place, box in enumerate(self.boxes):  # A split adds to the list as it goes.
                self.play(place, box)
        if bet_on_dealer or any(map(self.waiting, self.boxes)):
            self.draw_out()
        side = 1 if self.dealer_blackjack else Fraction(-1, 2)
        self.net = {f"{seat}/insurance": stakes[seat] * side for seat in insured}
        for seat, stake in stakes.items():
            profits = (self.profit(box) for box in self.boxes if box.seat == seat)
            self.net[f"{seat}/main"] = stake * sum(profits)

    def ask(self, moves):
        self.choices.append(moves)
        return next(self.moves)

    def insurance(self, seats):
        insured, answer = [], ""
        for seat in seats:
            if not answer.endswith("-all"):
                answer = self.ask({"insure", "decline", "insure-all", "decline-all"})
            if answer.startswith("insure"):
                insured.append(seat)
        return insured

    def play(self, place, box):
        while True:
            if len(box.cards) == 1:
                box.cards.append(next(self.shoe))
            if best(box.cards) >= 21 or self.charlie(box) or box.bets == 2:
                return
            moves = self.open_moves(box)
            move = "stand" if moves == {"stand"} else self.ask(moves)
            if move in ("stand", "surrender"):
                box.surrendered = move == "surrender"
                return
            if move == "split":
                box.split = True
                self.boxes.insert(place + 1, Box(box.seat, [box.cards.pop()], split=True))
            box.bets += move == "double"
            box.cards.append(next(self.shoe))

    def open_moves(self, box):
        rules, cards = self.rules, box.cards
        two, aces = len(cards) == 2, box.split and value(cards[0]) == 1
        draws = not aces or rules["hit_split_aces"]
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules["double_on"]]
        doubles = best(cards) in totals and (not box.split or rules["double_after_split"])
        room = sum(other.seat == box.seat for other in self.boxes) < rules["max_split_hands"]
        pair = two and value(cards[0]) == value(cards[1])
        allowed = {
            "stand": True,
            "hit": draws,
            "double": two and draws and doubles,
            "split": pair and room and (not aces or rules["resplit_aces"]),
            "surrender": two and not box.split and rules["surrender"] == "late",
        }
        return {move for move, yes in allowed.items() if yes}

    def charlie(self, box):
        return len(box.cards) == self.rules["charlie"] and hard(box.cards) <= 21

    def waiting(self, box):
        return not (hard(box.cards) > 21 or box.surrendered or box.blackjack or self.charlie(box))

    def draw_out(self):
        hits_soft = self.rules["dealer_hits_soft_17"]
        while best(self.dealer) < 17 or (
            hits_soft and (best(self.dealer), hard(self.dealer)) == (17, 7)
        ):
            self.dealer.append(next(self.shoe))

    def profit(self, box):
        """In units of the seat's opening bet."""
        if hard(box.cards) > 21:
            return -box.bets
        if self.dealer_blackjack:
            spared = self.up == 10 and self.rules["double_returned_against_ten"]
            return 0 if box.blackjack else -1 if spared else -box.bets
        if box.surrendered:
            return Fraction(-1, 2)
        times = sum(self.multipliers.get(card, 0) for card in set(box.cards))
        win = box.bets * (times - 1 if times else 1)
        if box.blackjack and not times:
            return Fraction(self.rules["blackjack_pays"].replace(":", "/"))
        if box.blackjack or self.charlie(box):
            return win
        if best(self.dealer) > 21:
            pushes = self.rules["three_card_bust_pushes"] and len(self.dealer) == 3
            return 0 if pushes and not times else win
        lead = best(box.cards) - best(self.dealer)
        return win if lead > 0 else 0 if lead == 0 else -box.bets
