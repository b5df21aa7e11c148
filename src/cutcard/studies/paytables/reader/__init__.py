"""Reads pay tables as people keep them. `reading.py` is the way in."""
