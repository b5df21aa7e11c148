"""Seeds for a test that needs a real shuffle and must still know its cards."""

# At classic, neither of their first two rounds ends at the deal or offers insurance.
SERVER_SEED, OWN_SEED = bytes(range(32)), "lucky ♠"


def use_known_seeds(monkeypatch):
    """The house's seeds are SERVER_SEED and then its rotations."""
    seeds = (SERVER_SEED[turn:] + SERVER_SEED[:turn] for turn in range(32))
    monkeypatch.setattr("cutcard.house.players.player_store.new_server_seed", seeds.__next__)
