"""Writing CSV and xlsx files."""
