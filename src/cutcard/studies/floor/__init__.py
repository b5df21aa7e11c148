"""A manager's sums for one table: its win, its swing, a payout limit, and whether it was luck."""

# A command reads these at start-up, so this file imports nothing.
USUAL_HOURS_A_DAY, USUAL_DAYS_A_MONTH = 8, 30
MOST_ROUNDS = 10**8  # In a period that is judged.
