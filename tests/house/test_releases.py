"""A database that a release wrote opens whole, and its rounds go on with the same cards."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.casino import Casino
from tests.support.client import Player, accepted

RELEASES = sorted((Path(__file__).parents[1] / "data/releases").glob("*.sql"))


@pytest.mark.parametrize("dump", RELEASES, ids=lambda path: path.stem)
def test_a_released_database_plays_on(dump, tmp_path):
    expected = json.loads(dump.with_suffix(".json").read_text())
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))

    with closing(Casino(tmp_path)) as casino:
        player = Player(casino.http, expected["token"])
        rounds = [player.fetch({"id": id}) for (id,) in casino.query("SELECT id FROM rounds")]
        still_open = {round["id"]: round for round in rounds if not round["finished"]}
        assert sorted(still_open) == player.me()["open_rounds"] == sorted(expected["open"])
        for id, ending in expected["open"].items():
            round = player.finish(still_open[id])
            assert round["dealer"]["cards"] == ending["dealer"]
            assert (round["reveal"], round["net"]) == (ending["reveal"], ending["net"])
        accepted(player.deposit(5000, key="deposit-1"))  # A repeat, which must not count again.
        assert player.me()["balance"] == expected["balance_at_the_end"]
