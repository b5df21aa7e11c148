"""Seeds, and the shuffles and reveals that follow from them. `docs/shuffling.md` is the method."""

# Stored with every shoe. Raise it when the same seeds would give other cards.
SHUFFLE_VERSION = 1
