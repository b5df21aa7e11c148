"""Operators, and how they sign in."""
