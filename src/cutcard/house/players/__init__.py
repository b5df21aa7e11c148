"""Who the players are, and how they sign in."""
