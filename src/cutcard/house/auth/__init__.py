"""What signing in needs, for players and operators alike."""
