"""Exact maths from a rule file: dealer odds, best play, reveals and side bets."""
