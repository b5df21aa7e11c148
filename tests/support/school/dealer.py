"""A Bust Bonus dealer who knows the game by heart, and sees only what the school's page is sent."""

from typing import NamedTuple

UNSUITED = dict(zip("A23456789T", [3, 1, 1, 1, 1, 1, 2, 2, 2, 2], strict=True))
SUITED = dict(zip("A23456789T", [50, 25, 15, 10, 5, 3, 15, 10, 20, 20], strict=True))
LEAST, MOST = 100, 50_000


class Ruling(NamedTuple):
    kind: str  # What is being tested.
    choice: str
    amount: int | None = None

    @property
    def typed(self):
        return "" if self.amount is None else f"{self.amount // 100}.{self.amount % 100:02}"


def value(card):
    return "T" if card[0] in "TJQK" else card[0]


def count(cards):
    """The total, and whether it is soft."""
    hard = sum({"A": 1, "T": 10}.get(value(card)) or int(card[0]) for card in cards)
    is_soft = hard <= 11 and any(card[0] == "A" for card in cards)
    return hard + 10 * is_soft, is_soft


class BustBonusDealer:
    def __init__(self):
        self.rounds = []

    def rule(self, standing):
        if standing["is_new_round"]:
            self.rounds.append(Table())
        for event in standing["events"]:
            self.rounds[-1].see(event)
        return self.rounds[-1].rule(standing["question"])


class Table:
    def __init__(self):
        self.bets, self.hands, self.stakes, self.dealer = {}, {}, {}, []
        self.done, self.ended, self.paid = set(), set(), set()

    def see(self, event):
        kind, seat, hand = event["type"], event.get("seat"), event.get("hand")
        if kind == "staked" and hand is None:
            self.bets[seat, event["bet"]] = event["amount"]
            self.stakes.setdefault(seat, [event["amount"]])
        elif kind == "staked":
            self.stakes[seat][hand] += event["amount"]
        elif kind == "card-dealt":
            self.hands.setdefault(seat, [[]])[hand].append(event["card"])
        elif kind == "hand-split":
            self.hands[seat].insert(hand + 1, [self.hands[seat][hand].pop()])
            self.stakes[seat].insert(hand + 1, 0)
        elif kind in ("dealer-card-dealt", "hole-card-shown"):
            self.dealer.append(event["card"])
        elif kind == "hand-ended":
            self.ended.add(seat)
        elif kind == "settled":
            self.paid.add((seat, event["bet"], hand))
        self.done.add(kind)

    def rule(self, question):
        choices = {choice["id"] for choice in question["choices"]}
        if "accept" in choices:
            return self._accept(question["seat"], question["bet"], question["offered"], question)
        if "deal" in choices:
            duty = self._duty("have blackjack" in question["text"])
            self.done.add(duty)
            return Ruling(duty, duty)
        if "hit" in choices:
            return self._draw()
        if "pay" in choices:
            return self._settle(
                question["seat"], question["bet"], question["hand"], question["detail"]
            )
        (only,) = choices & {"sideways", "forward"} or {max(choices)}
        return Ruling("order" if only.isdigit() else only, only)

    def _accept(self, seat, bet, amount, question):
        main = self.bets.get((seat, "main"), 0)
        faults = {"over the limit": not LEAST <= amount <= MOST}
        if bet != "main":
            faults |= {
                "before the deal": not self.dealer,
                "claim": "meant" in question["text"],
                "after the hole card": len(self.dealer) > 1,
                "no main bet": not main,
                "second bet": (seat, bet) in self.bets,
                "over the main bet": amount > main,
            }
        fault = next((name for name, holds in faults.items() if holds), None)
        return Ruling(fault, "refuse") if fault else Ruling("good bet", "accept")

    def _duty(self, has_blackjack):
        up = value(self.dealer[0]) if self.dealer else ""
        may_bet = any((seat, "bust-bonus") not in self.bets for seat in self.hands)
        due = {
            "deal": True,
            "offer_insurance": up == "A",
            "peek": up in ("A", "T"),
            "play_hands": not has_blackjack and self.hands.keys() - self.ended,
            "call": not has_blackjack and may_bet,
            "show_hole_card": True,
        }
        return next(duty for duty, is_due in due.items() if is_due and duty not in self.done)

    def _draw(self):
        total, is_soft = count(self.dealer)
        is_live = any(
            (seat, "main", hand) not in self.paid
            for seat, hands in self.hands.items()
            for hand in range(len(hands))
        )
        if total > 17 or (total == 17 and not is_soft):
            return Ruling("stand", "stand")
        if is_live:
            return Ruling("soft 17" if total == 17 else "hit", "hit")
        has_bet = any(bet == "bust-bonus" for _, bet in self.bets)
        return Ruling("play out", "hit") if has_bet else Ruling("no draw", "stand")

    def _settle(self, seat, bet, hand, detail):
        theirs = count(self.dealer)[0]
        has_blackjack = theirs == 21 and len(self.dealer) == 2
        if bet == "insurance":
            won = Ruling("insurance", "pay", 2 * self.bets[seat, bet])
            return won if has_blackjack else Ruling("loser", "take")
        if bet == "bust-bonus":
            return self._settle_bust_bonus(seat, theirs, detail)
        cards, stake = self.hands[seat][hand], self.stakes[seat][hand]
        ours = count(cards)[0]
        if ours == 21 and len(cards) == 2 and len(self.hands[seat]) == 1:
            won = Ruling("blackjack", "pay", stake * 3 // 2)
            return Ruling("tie", "push") if has_blackjack else won
        if ours > 21 or has_blackjack or ours < theirs <= 21:
            return Ruling("loser", "take")
        return Ruling("tie", "push") if ours == theirs else Ruling("winner", "even-money")

    def _settle_bust_bonus(self, seat, theirs, detail):
        if "dealer-ended" not in self.done:
            return Ruling("live bet", "leave")
        if any(count(cards)[0] == 30 for cards in self.hands[seat]):
            assert "30" in detail  # The cards have been stacked by now.
            return Ruling("bust on 30", "push")
        if theirs <= 21:
            return Ruling("loser", "take")
        is_suited, stake = (
            len({card[1] for card in self.dealer}) == 1,
            self.bets[seat, "bust-bonus"],
        )
        if [card[0] for card in self.dealer] == ["8"] * 3:
            return Ruling(
                "suited 888" if is_suited else "line", "pay", stake * (75 if is_suited else 25)
            )
        return Ruling(
            "line", "pay", stake * (SUITED if is_suited else UNSUITED)[value(self.dealer[0])]
        )
