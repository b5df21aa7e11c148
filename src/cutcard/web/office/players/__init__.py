"""Players, their rounds and their Golden Chips."""
