"""The table when the server says that it has had too much."""

import time

import pytest

from cutcard.web.server.settings import Settings
from tests.support.house.casino import WIN


@pytest.mark.slow
def test_the_table_waits_out_a_limit_and_the_bet_counts_once(casino, player, monkeypatch):
    casino.settings = Settings(requests_per_minute=60)
    casino.restart()
    player.sit("classic").bet("25.00", "Main bet, seat 1").deal(WIN)
    now = time.monotonic_ns()
    monkeypatch.setattr(time, "monotonic_ns", lambda: now)
    while casino.http.get("/api/v1/currencies").status_code != 429:
        pass
    with player.page.expect_response(lambda reply: reply.status == 429 and "/actions" in reply.url):
        player.button("Stand").click()
    player.page.get_by_role("status").filter(has_text="Reconnecting…").wait_for()
    monkeypatch.undo()
    assert player.wait().balance == "1,025.00"
