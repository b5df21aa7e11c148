"""The dealer school's page, and the one route behind it."""
