"""Can a bet be counted? Its effects of removal, a count made from them, and what that wins."""

# At each penetration. A command reads these at start-up, so this file imports nothing.
FEWEST_COUNTED_ROUNDS, USUAL_COUNTED_ROUNDS = 1000, 10_000_000
