"""Players, their money, and the rounds that they have in play."""
