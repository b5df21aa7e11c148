"""One round of blackjack, as pure functions: rules, bets, cards and actions in; events out."""

# Stored with every round. Raise it when the same inputs would give other events.
ENGINE_VERSION = 1
