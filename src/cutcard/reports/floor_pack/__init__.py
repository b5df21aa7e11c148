"""What a casino needs to put a game on its floor: rules, procedure, a rack card and a sign."""
