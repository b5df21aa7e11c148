"""Games, their versions and their limits."""
