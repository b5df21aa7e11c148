"""A game's versions, its limits in each currency, and what is in production."""
