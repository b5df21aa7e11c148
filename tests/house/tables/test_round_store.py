from uuid import uuid4

import pytest
from hypothesis import given
from pydantic import TypeAdapter

from cutcard.engine.view import View, player_view
from cutcard.house.storage.packing import unpack
from cutcard.house.tables.round_store import StoredView
from tests.support.clients.player import accepted
from tests.support.rounds.random_rounds import random_rounds, seeded

AS_THE_API_DESCRIBES_IT = TypeAdapter(View)


@seeded
@given(random_rounds())
def test_a_view_is_written_as_its_schema_says_and_reads_back_the_same(played):
    for view in map(player_view, played.states):
        stored = StoredView.of(view)
        assert stored.json == AS_THE_API_DESCRIBES_IT.dump_json(view)
        assert StoredView(stored.packed).view == view


def test_what_was_packed_still_unpacks():
    """It fails if the words that prime zlib are changed, which would lose every stored round."""
    assert unpack(bytes.fromhex("586617eb71dac39d540079e20923")) == b'{"type":"hole-card-dealt"}'


@pytest.mark.databases("sqlite")
def test_a_round_and_its_keys_take_under_2000_bytes(fair_casino):
    def size():
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return fair_casino.query(pages)[0][0]

    player, before, rounds = fair_casino.guest(), size(), 200
    for game in ["quantum", "bust-bonus"] * (rounds // 2):
        round = accepted(player.start(game, key=str(uuid4())))
        while not round["finished"]:
            wishes = (
                "decline",
                "hit" if round["hands"][0]["total"] < 17 else "stand",
                "no-more-bets",
            )
            action = next(wish for wish in wishes if wish in round["legal"])
            round = accepted(player.act(round, action, key=str(uuid4())))
    assert (size() - before) / rounds < 2000
