"""The main bet as data: its lines, what a hand may do, and how it is settled."""
