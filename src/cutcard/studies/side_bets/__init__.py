"""What any side bet returns: exactly where that can be done, and otherwise by simulation."""
