"""A game's main bet as tables, which the solver, the simulator and the largest win all read."""
