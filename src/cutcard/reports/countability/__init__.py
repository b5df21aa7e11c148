"""A study of countability in words and tables, for the terminal and for the lab."""
