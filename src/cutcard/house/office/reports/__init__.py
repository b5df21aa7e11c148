"""Takings, and returns against theory."""
