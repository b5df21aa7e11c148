"""The coach: what each choice at the table is worth, from what the player can see."""
