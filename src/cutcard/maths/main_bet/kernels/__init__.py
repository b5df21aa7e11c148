"""The two passes over a player's hands: back for what each is worth, forward for how each ends."""
