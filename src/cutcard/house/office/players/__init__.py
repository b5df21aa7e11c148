"""What an operator can see of players, and do for them."""
