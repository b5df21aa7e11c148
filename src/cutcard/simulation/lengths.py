"""How many rounds are played. A command reads these at start-up, so nothing is imported here."""

MAX_ROUNDS = 10**15
# At each penetration, when a bet's countability is studied.
FEWEST_COUNTED_ROUNDS, USUAL_COUNTED_ROUNDS = 1000, 10_000_000
