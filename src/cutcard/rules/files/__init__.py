"""Reading, overriding and rewriting rule files."""
