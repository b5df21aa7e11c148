"""Commands for running a house."""
