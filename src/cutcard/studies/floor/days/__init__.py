"""Reads a table's results by day, from a CSV or xlsx file as a pit keeps it."""
