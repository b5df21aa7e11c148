"""The processes that serve the application."""
