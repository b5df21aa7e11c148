"""Sheets of cells, from CSV or xlsx, for the readers of pay tables, charts and days."""
