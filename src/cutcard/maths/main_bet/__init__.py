"""The main bet: best play, charts, and what they return."""
