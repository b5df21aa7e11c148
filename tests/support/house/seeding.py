"""Real shuffles that are the same on every run."""

from random import Random

from cutcard.house.players import player_store
from cutcard.house.tables.shared import procedure, table_store


def seed_the_shoes(monkeypatch, seed):
    chance = Random(seed)
    for module in (player_store, procedure, table_store):
        monkeypatch.setattr(module, "new_server_seed", lambda: chance.randbytes(32))
