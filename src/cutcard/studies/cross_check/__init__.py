"""A simulation beside each calculated figure, on the same assumptions."""

from cutcard.rules.errors import CutcardError

# A command reads these at start-up, so this file imports nothing heavy.
FEWEST_CHECKED_ROUNDS, USUAL_CHECKED_ROUNDS, MOST_CHECKED_ROUNDS = 1000, 10_000_000, 10**11


def check_length(rounds: int, seed: int) -> None:
    if rounds and not FEWEST_CHECKED_ROUNDS <= rounds <= MOST_CHECKED_ROUNDS:
        raise CutcardError(
            f"simulate from {FEWEST_CHECKED_ROUNDS:,} to {MOST_CHECKED_ROUNDS:,} rounds, or 0 for "
            f"none, not {rounds:,}"
        )
    if seed < 0:
        raise CutcardError(f"a seed is a whole number from 0 up, not {seed}")
