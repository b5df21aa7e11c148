"""A manager's sums, for a terminal, a program, a page to print and the lab."""
