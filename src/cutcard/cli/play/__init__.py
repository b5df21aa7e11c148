"""Commands for playing and checking rounds."""
