"""The coach's route, and the process that does its thinking."""
