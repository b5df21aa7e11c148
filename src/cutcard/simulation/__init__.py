"""Plays rounds by the million, on compiled kernels."""

MAX_ROUNDS = 10**15  # A command reads this at start-up, so this file imports nothing.
