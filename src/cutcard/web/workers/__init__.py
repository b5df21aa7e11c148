"""Slow work, kept out of the process that deals."""
