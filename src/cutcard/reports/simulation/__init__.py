"""A simulation's findings as words, tables and plots, for a terminal and for a page."""
