"""The designer's lab. The page holds the draft, and other processes do all the work on it."""
