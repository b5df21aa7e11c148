"""What a first visit downloads. Every browser test also fails on a request to another host."""

import pytest

from tests.support.browser.company import Company

MOST_BYTES = 500_000
SIZES = """() => performance.getEntries()
    .filter(entry => "transferSize" in entry)
    .map(entry => [entry.name, entry.transferSize])"""


@pytest.mark.parametrize("is_shared", [False, True], ids=["private", "shared"])
def test_the_first_load_of_the_heaviest_table_is_whole_and_light(player, casino, is_shared):
    failed = []
    player.page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    if is_shared:  # Its stream never lets the network go idle.
        player.join(Company(casino).open("quantum")).page.evaluate("document.fonts.ready")
    else:
        player.sit("quantum").page.wait_for_load_state("networkidle")
    sizes = dict(player.page.evaluate(SIZES))
    assert failed == []
    assert sum(name.endswith(".ttf") for name in sizes) == 3
    assert all(sizes.values()), "something came from a cache, and was not counted"
    assert sum(sizes.values()) < MOST_BYTES
