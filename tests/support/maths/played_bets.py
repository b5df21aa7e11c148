"""Side bets that depend on the play."""

from cutcard import load_game


def bet(looks_at, **lines):
    """The first line pays least."""
    listed = enumerate(lines.items(), start=1)
    lines = [{"name": name, "pays": pays, "when": when} for pays, (name, when) in listed]
    return {"name": "Played", "looks_at": looks_at, "lines": lines}


def with_bets(game, bets, **rules):
    return load_game(game, rules | {"side_bets": bets})


HAND = bet(
    "seat-hand",
    bust={"bust": True},
    twenty={"total": 20, "upcard": "5 6 A"},
    three={"count": {"min": 3}, "bust": False},
    natural={"blackjack": True},
    hopeless={"dealer_blackjack": True, "total": {"min": 18}},
    paired={"seat": {"same_value": True}, "hard_total": {"min": 17}},
    aces={"how_many": {"A": {"min": 2}}},
)
RESULT = bet(
    "seat-hand",
    lose={"main_bet": "lose", "bust": False},
    push={"main_bet": "push"},
    win={"main_bet": "win"},
    free={"main_bet": "win", "free_stakes": {"min": 1}, "count": {"min": 3}},
    natural={"main_bet": "push", "dealer_blackjack": True},
)
FREE = bet(
    "seat-and-upcard",
    **{f"free {n}": {"free_stakes": n} for n in range(1, 8)},
    wasted={"free_stakes": {"min": 2}, "dealer_blackjack": True},
    low={"free_stakes": {"min": 1}, "total": {"max": 15}},
)
SUITED = bet(
    "seat-hand",
    win={"main_bet": "win"},
    suited={"same_suit": True, "bust": False},
    never={"total": 4},
)
