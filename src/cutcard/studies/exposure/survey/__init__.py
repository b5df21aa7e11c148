"""A game's survey: its results, simulated once at unit stakes, which then serve any limits."""
