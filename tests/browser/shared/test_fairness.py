"""Each player can check a shared round, and finds their own seed in its shoe."""

import pytest

from cutcard.fairness.shuffle import shuffle_for_round
from tests.support.browser.live_casino import LiveCasino


@pytest.fixture
def casino(tmp_path):
    """Really shuffled, with a game that has a cut card and one that has none."""
    (tmp_path / "games").mkdir()
    for id, penetration in [("fresh", 0), ("long", 0.75)]:
        rules = f"penetration = {penetration}"
        (tmp_path / "games" / f"{id}.toml").write_text(rules)
    casino = LiveCasino(tmp_path)
    casino.shuffler = shuffle_for_round
    casino.open(tmp_path / "games")
    yield casino
    casino.close()


def play_a_round(player, company):
    player.bet("5.00", "Main bet, seat 3").press("Ready")
    company.bet()
    while not company.round["finished"]:
        company.run_out_the_clock()
    player.sees("You ").press("Menu", "Fairness")


def check_the_last_round(player):
    player.page.locator("#checked-rounds summary").first.click()
    return player


def test_a_shared_round_is_checked_once_its_shoe_is_done_with(player, company):
    player.join(company.open("long")).take_seat(3, "Bo")
    play_a_round(player, company)
    player.sees(company.table["next_commitment"], "#next-commitment")
    player.sees(company.round["shoe"]["commitment"], "#shoe-commitment")
    check_the_last_round(player).sees("when the table closes", ".not-yet")
    assert player.button("Retire the shoe and check").count() == 0

    player.join(company.open("fresh")).take_seat(3)
    play_a_round(player, company)
    player.sit("classic").press("Menu", "Fairness")
    check_the_last_round(player).sees("This round was dealt fairly.", ".proof")

    def leave_the_players_seed_out(route):
        route.fulfill(json=route.fetch().json() | {"client_seed": "hers"})

    player.page.route("**/proof", leave_the_players_seed_out)
    check_the_last_round(check_the_last_round(player))
    player.sees("not shuffled with the seed that this browser sent", ".proof[data-check=fail]")
