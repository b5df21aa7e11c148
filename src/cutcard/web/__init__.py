"""The HTTP API, the lobby and the table."""
