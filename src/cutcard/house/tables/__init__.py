"""Rounds in play: shoes, actions, and what a player is told."""
