import asyncio
import threading
from concurrent.futures import wait
from contextlib import closing

import pytest

from cutcard.house.storage.group_commit import Errand, Writers
from cutcard.web import relay
from cutcard.web.relay import Relay

PATIENCE_S = 30


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize(("take_turns", "expected"), [(True, [2, 1]), (False, [])])
def test_the_loop_stands_by_once_a_batch_and_not_for_a_writer_that_is_held_up(
    casino, player, monkeypatch, take_turns, expected
):
    go_on, stood_by_for = threading.Event(), []
    slow = Errand(player.id, lambda _: b"%d" % go_on.wait(PATIENCE_S))
    quick = Errand(player.id, lambda _: b"quick")

    def noting(answers, timeout):
        stood_by_for.append(len(answers))
        return wait(answers, timeout)

    async def play(relay):
        asked = []
        for batch in ([slow, quick], [quick], [quick]):
            asked += [asyncio.create_task(relay.carry_out(errand)) for errand in batch]
            for _ in range(3):
                await asyncio.sleep(0)
        go_on.set()
        return [*await asyncio.gather(*asked), await relay.carry_out(quick)]

    monkeypatch.setattr(relay, "wait", noting)
    with closing(Writers(casino.house.database)) as writers:
        assert asyncio.run(play(Relay(writers, take_turns))) == [b"1", *[b"quick"] * 4]
    assert stood_by_for == expected
