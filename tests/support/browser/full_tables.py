"""The fullest tables that the shipped games can deal, each one decision short of its end."""

SEATS = range(1, 6)


def on_every_seat(amount, *bets):
    return [{"seat": seat, "bet": bet, "amount": amount} for seat in SEATS for bet in bets]


TWENTY_HANDS = {
    "game": "break-the-house",
    "bets": on_every_seat(2500, "main", "break-the-house"),
    "shoe": "Ts Th Td Tc Js 6h Jh Jd Jc Qs Qh Td "
    + " ".join(f"K{suit} Q{suit} 2{suit} 3s 9d 8c 7h" for suit in "shdcs")
    + " 9s",
    "actions": ((["split"] * 3 + ["hit"] + ["stand"] * 4) * 5)[:-1],
}

# Seven free stakes on each seat: three splits, and a double of every hand.
THIRTY_FIVE_FREE_STAKES = {
    "game": "free-bet",
    "bets": on_every_seat(2500, "main", "push-22", "pot-of-gold"),
    "shoe": "4s 4h 4d 4c 4s 7h 4h 4d 4c 4s 4h Td " + "4d 4c 5s Ks 6s Kh 7s 9d 5h 2c " * 5,
    "actions": ((["split"] * 3 + ["double"] * 4) * 5)[:-1],
}

# Seat 5 is about to take a tenth card, and every seat holds a multiplier of 200.
TEN_CARDS_AND_MILLIONS = {
    "game": "quantum",
    "bets": [
        *on_every_seat(1_000_000, "main"),
        *on_every_seat(125_000, "players-pair", "21+3"),
        {"bet": "dealers-pair", "amount": 125_000},
    ],
    "shoe": "9h 9d Tc 7h 2s 6h 8h 9c Ts 7h 2h 6d 3s 3h 2d As Ah Ad Ac 2c 9s Kd",
    "reveal": "9h:200 9d:200 Tc:200 7h:200 2s:200",
    "actions": ["stand"] * 4 + ["hit"] * 7,
}
HIGH_LIMITS = {
    "bets": dict.fromkeys(("main", "players-pair", "dealers-pair", "21+3"), (1000, 5_000_000)),
    "table_max": 50_000_000,
    "chips": [1000, 5000, 25_000, 100_000, 500_000, 1_000_000, 2_500_000],
}
