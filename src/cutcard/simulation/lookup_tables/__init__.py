"""Turns a rule file, a plan and the solver's best play into the tables that the kernels read."""
