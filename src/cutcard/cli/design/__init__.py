"""Commands for designing a game."""
