"""The HTTP API, the lobby, the table and the back office."""
