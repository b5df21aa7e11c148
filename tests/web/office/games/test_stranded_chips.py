"""Golden Chips whose table no longer takes them."""

import pytest

from tests.support.clients.operator import forms, words
from tests.support.clients.player import accepted

pytestmark = pytest.mark.usefixtures("no_studies")

FUN = "games/classic/limits/FUN"
LOWER = {"bets.main.min": "1", "bets.main.max": "5", "table_max": "100", "chips.0": "1"}


def readings(admin, player):
    (grant,) = admin.items("golden-chips")
    held = [each["games"] for each in accepted(player.get("golden-chips"))]
    return grant["state"], grant["usable_in"], grant["left"], held


def another_step(admin):
    accepted(admin.upload("classic", 'blackjack_pays = "7:6"'))
    admin.release("classic", bets={"main": (600, 6000)}, chips=[600])


@pytest.mark.parametrize(
    "change",
    [
        lambda admin: accepted(admin.try_limits("classic", bets={"main": (100, 500)}, chips=[100])),
        lambda admin: accepted(admin.try_limits("classic", bets={"main": (2000, 50_000)})),
        lambda admin: accepted(admin.post(f"{FUN}/withdraw")),
        another_step,
    ],
    ids=["most", "least", "withdrawal", "step"],
)
def test_a_chip_reads_as_usable_only_while_a_table_takes_it(casino, admin, player, change):
    admin.grant(player.id, count=3)
    before = admin.read(FUN)
    change(admin)
    assert readings(admin, player) == ("stranded", [], 3, [])
    logged = {"what": "Golden Chips stranded", "before": None, "after": "3 × 10.00 FUN"}
    assert logged in admin.items("audit")[0]["changes"]
    page = admin.page("chips")
    assert "Stranded" in words(page)
    assert "chips/1/revoke" in forms(page)
    lobby = casino.http.get("/", headers={"Cookie": f"cutcard_player={player.token}"})
    assert 'class="golden"' not in lobby.text

    accepted(admin.put(FUN, version=before["version"], reviewed=True, **before["limits"]))
    accepted(admin.post(f"{FUN}/release", version=before["version"]))
    assert readings(admin, player) == ("active", ["classic"], 3, [["classic"]])


def test_save_tells_the_operator_first_and_then_goes_ahead(casino, admin, player):
    admin.grant(player.id, count=3, games=["classic", "quantum"])
    path = f"{FUN}?version={admin.newest('classic')}"
    with casino.unchanged():
        told = admin.form(path, path)(**LOWER, reviewed="true")
    assert told.status_code == 409
    assert "3 × 10.00 FUN could not be staked at this game. Another game still takes 3" in words(
        told
    )
    assert admin.submit(path, forms(told)[path] | LOWER | {"reviewed": "true"}).status_code == 303
    assert readings(admin, player) == ("active", ["quantum"], 3, [["quantum"]])
    assert "Cannot be staked at classic" in words(admin.page("chips"))


@pytest.mark.parametrize("button", ["withdraw", "release"])
def test_a_button_strands_only_chips_that_its_page_named(casino, admin, player, button):
    if button == "release":
        accepted(admin.upload("classic", "decks = 8"))
        accepted(admin.try_limits("classic", bets={"main": (100, 500)}, chips=[100]))
    query = f"?version={admin.newest('classic')}"
    untold = admin.form(FUN + query, f"{FUN}/{button}{query}")
    admin.grant(player.id)
    with casino.unchanged():
        assert "strands Golden Chips: 1 × 10.00 FUN" in words(untold())
    assert admin.form(FUN + query, f"{FUN}/{button}{query}")().status_code == 303
    assert readings(admin, player)[0] == "stranded"
