"""The main bet over all the multiplier cards that a game can draw."""
