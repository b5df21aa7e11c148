"""Who gets into the office, and what they may do there."""
