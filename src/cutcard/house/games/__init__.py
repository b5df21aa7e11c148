"""The games on offer, with their versions and limits."""
