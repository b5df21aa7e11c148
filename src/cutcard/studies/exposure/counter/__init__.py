"""What a counter wins at a whole table: surveyed once by the count, then staked at any limits."""
