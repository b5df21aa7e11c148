"""Plays rounds by the million, on compiled kernels."""
