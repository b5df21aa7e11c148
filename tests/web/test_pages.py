"""The lobby and the table page, before any script runs."""

import html
import re
from dataclasses import replace

import pytest

from tests.support.clients.player import accepted

pytestmark = pytest.mark.databases("sqlite")


def players(casino):
    return casino.query("SELECT count(*) FROM players")[0][0]


def test_a_first_visit_to_a_table_makes_one_guest(casino):
    assert casino.http.get("/").status_code == 200
    assert players(casino) == 0
    first = casino.http.get("/play/quantum")
    casino.http.get("/play/bust-bonus")
    assert "HttpOnly" in first.headers["set-cookie"]
    assert players(casino) == 1
    assert "1,000.00 FUN" in casino.http.get("/").text


def test_a_visit_to_a_second_house_on_the_host_does_not_lose_the_first_guest(casino, fair_casino):
    casino.http.get("/play/classic")
    casino.http.post("/api/v1/deposits", json={"amount": 7})
    fair_casino.http.cookies = casino.http.cookies
    fair_casino.http.get("/play/classic")
    casino.http.cookies = fair_casino.http.cookies
    balances = [each.http.get("/api/v1/me").json()["balance"] for each in (casino, fair_casino)]
    assert balances == [100_007, 100_000]


def test_an_unknown_table_is_a_page_that_makes_no_guest(casino):
    page = casino.http.get("/play/<b>poker")
    assert (page.status_code, players(casino)) == (404, 0)
    assert "&lt;b&gt;poker" in page.text


def test_a_withdrawn_game_stays_open_only_to_a_player_with_a_round_in_it(casino, player):
    casino.restart(mine="decks = 4")
    casino.deal(player, "Ts 9d Kh 8c", game="mine")
    casino.restart()
    theirs = {"Authorization": f"Bearer {player.token}"}
    assert "/play/mine" in casino.http.get("/", headers=theirs).text
    assert "4 decks" in casino.http.get("/play/mine", headers=theirs).text
    assert "/play/mine" not in casino.http.get("/").text
    assert casino.http.get("/play/mine").status_code == 404


def test_a_side_bet_that_never_pays_still_has_a_table(casino):
    casino.restart(
        mine="""
        [side_bets.none]
        name = "Nothing"
        looks_at = "seat"
        lines = [{ name = "Any", when = {}, pays = "lose" }]
        """
    )
    assert "Nothing, seat 5" in casino.http.get("/play/mine").text
    assert "Blackjack pays 3 to 2" in casino.http.get("/").text


def test_a_tables_look_follows_from_its_rules(casino):
    casino.restart(mine="decks = 4")
    looks = {"quantum": "neon", "bust-bonus": "marquee", "break-the-house": "deco", "mine": "club"}
    looks |= {"spanish-21": "tile", "free-bet": "clover", "double-exposure": "studio"}
    looks |= {"european": "salon"}
    for game, look in looks.items():
        assert f'data-look="{look}"' in casino.http.get(f"/play/{game}").text


def test_the_lobby_shows_the_three_original_games_first_and_the_users_own_last(casino):
    casino.restart(mine='side_bets = ["lucky-lucky"]')
    ids = re.findall(r'href="/play/([^"]+)"', casino.http.get("/").text)
    assert (ids[:3], ids[-1]) == (["quantum", "break-the-house", "bust-bonus"], "mine")


def test_a_table_without_insurance_neither_prints_nor_offers_to_decline_it(casino):
    assert "Insurance pays 2 to 1" in casino.http.get("/play/european").text
    page = casino.http.get("/play/double-exposure").text
    assert "Dealer wins ties" in page
    assert not re.search("Insurance (pays|offer)|Accept insurance", page)


def test_thirty_lines_with_long_names_are_all_in_the_paytable_as_text(casino):
    names = [f"<b>A very long name for a line & its number, {number}</b>" for number in range(30)]
    lines = (f'{{ name = "{name}", when = {{ count = 5 }}, pays = "push" }}' for name in names)
    casino.restart(mine=f"lines = [{', '.join(lines)}]")
    page = casino.http.get("/play/mine").text
    paytable = page[page.index('id="paytable"') :]
    assert all(html.escape(name) in paytable for name in names)
    assert "<b>A very" not in page


def open_table(player):
    return f"/tables/{accepted(player.post('tables', {'game': 'classic'}))['id']}"


def test_a_shared_tables_link_makes_a_guest_and_a_wrong_one_does_not(casino, player):
    path = open_table(player)
    wrong = casino.http.get(path[:-1])
    assert (wrong.status_code, players(casino)) == (404, 1)
    assert "a part of its link is missing" in wrong.text
    assert (casino.http.get(path).status_code, players(casino)) == (200, 2)


@pytest.mark.parametrize(
    ("host", "public_urls", "origin"),
    [
        ("localhost:8000", (), "http://localhost:8000"),
        ("192.168.1.5:8000", (), "http://192.168.1.5:8000"),
        ("localhost:8000", ("https://a.example", "https://b.example"), "https://a.example"),
        ("b.example", ("https://a.example", "https://b.example"), "https://b.example"),
    ],
)
def test_the_invitation_has_the_address_that_friends_can_use(
    casino, player, host, public_urls, origin
):
    path = open_table(player)
    casino.settings = replace(casino.settings, public_urls=public_urls)
    casino.restart()
    page = casino.http.get(path, headers={"Host": host}).text
    assert f'value="{origin}{path}"' in page
    assert ("Only this computer can open this link" in page) == ("localhost" in origin)


def test_a_visitor_who_opens_a_table_from_the_lobby_becomes_one_guest(casino):
    for _ in range(2):
        casino.http.post("/guest")
    assert players(casino) == 1
    assert casino.http.post("/api/v1/tables", json={"game": "classic"}).is_success


def test_the_lobby_lists_a_friends_table_only_for_those_who_are_seated(casino, player):
    path = open_table(player)
    accepted(player.post(f"{path[1:]}/seats", {"seat": 2}))
    theirs = casino.http.get("/", headers={"Authorization": f"Bearer {player.token}"}).text
    assert path in theirs
    assert "4 of 5 seats free" in theirs
    assert path not in casino.http.get("/").text


def test_a_placards_line_names_the_upcards_that_it_is_posted_under(casino):
    line = '{ name = "Face", pays = "3:1", when = { upcard = "red-J", bust = true } }'
    casino.restart(
        mine=f'side_bets.b = {{ name = "B", looks_at = "dealer-hand", lines = [{line}] }}'
    )
    assert 'data-upcards="Jd Jh"' in casino.http.get("/play/mine").text
