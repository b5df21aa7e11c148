"""Limits by game and currency."""

import pytest

from tests.support.clients.operator import words
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import WIN

pytestmark = pytest.mark.usefixtures("no_studies")

LOW = {"bets": {"main": (200, 1000)}, "chips": [200, 1000]}


def type_limits(admin, currency, least, most, table, *chips):
    admin.open_currency("classic", currency)
    typed = {"bets.main.min": least, "bets.main.max": most, "table_max": table}
    typed |= {f"chips.{place}": chip for place, chip in enumerate(chips)}
    path = f"games/classic/limits/{currency}?version={admin.newest('classic')}"
    return admin.form(path, path)(**typed)


@pytest.mark.parametrize(
    ("currency", "typed"),
    [
        ("EUR", ["€2", "50,00", "1 000", "10", "", "2"]),
        ("JPY", ["200", "¥5,000", "100000", "1,000", "", "200"]),
        ("KWD", ["0.2", "5.000", "100", "1", "", "0,200"]),
    ],
)
def test_the_form_reads_each_currency_with_its_decimals(admin, currency, typed):
    assert type_limits(admin, currency, *typed).status_code == 303
    assert admin.read(f"games/classic/limits/{currency}")["limits"] == {
        "bets": {"main": {"min": 200, "max": 5000}},
        "table_max": 100_000,
        "chips": [200, 1000],
        "cut_card": False,
    }


def test_the_form_comes_back_as_typed_with_every_mistake_marked(admin):
    before = admin.open_currency("classic", "EUR")
    page = type_limits(admin, "EUR", "two", "1.000", "7777", "1")
    assert page.status_code == 422
    assert '"two" is not an amount' in words(page)
    assert "do you mean 1000 or 1?" in words(page)
    assert all(f'value="{typed}"' in page.text for typed in ("two", "1.000", "7777"))
    page = type_limits(admin, "EUR", "1", "10", "50", "1", "", "0.05")
    assert 'id="mistake-chips.2"' in page.text  # The third box, though it is the second chip.
    assert admin.read("games/classic/limits/EUR") == before


def test_limits_that_cannot_work_are_refused_with_the_reason(casino, admin):
    cases = [
        ("classic", {"bets": {"main": (1000, 500)}}, "bets.main.max", "below its least, 10.00"),
        ("classic", {"bets": {"main": (101, 50_000)}}, "bets.main.min", "a multiple of 0.02"),
        ("classic", {"bets": {"main": (0, 50_000)}}, "bets.main.min", "from 0.01 FUN to"),
        ("classic", {"bets": {"main": (2, 10**30)}}, "bets.main.max", "from 0.01 FUN to"),
        ("classic", {"bets": {"21+3": (100, 200)}}, "bets", 'no bet "21+3"'),
        ("classic", {"table_max": 40_000}, "table_max", "the main bet, which is 500.00 FUN"),
        ("classic", {"chips": []}, "chips", "1 to 7 chip sizes"),
        ("classic", {"chips": [100, 25]}, "chips.1", "would need rounding"),
        ("classic", {"chips": [100, 100]}, "chips.1", "listed twice"),
        ("classic", {"chips": [60_000]}, "chips.0", "more than the largest bet"),
        ("quantum", {"bets": {"21+3": (100, 300_000)}}, "table_max", "a main bet under it"),
        (
            "bust-bonus",
            {"bets": {"main": (100, 1000), "bust-bonus": (2000, 50_000)}},
            "bets.bust-bonus.min",
            "caps Bust Bonus at 10.00 FUN",
        ),
    ]
    with casino.unchanged():
        for game, changes, field, reason in cases:
            problem = refused(admin.try_limits(game, **changes), 422, "bad-limits")
            assert reason in problem["fields"][field]


@pytest.mark.parametrize("code", ["XXY", "XAU", "", "€"])
def test_only_a_real_currency_is_opened(casino, admin, code):
    with casino.unchanged():
        refused(admin.post("games/classic/currencies", currency=code), 422, "bad-currency")


def test_a_currency_opens_at_a_scale_which_every_later_version_keeps(admin):
    def open_at(scale):
        return admin.form("games/classic", "games/classic/currencies")(currency="idr", scale=scale)

    assert "A scale is a whole number" in words(open_at(""))
    assert "A scale is a whole number" in words(open_at("0.5"))
    assert "a scale is from 1 to 19,960" in words(open_at("20,000"))
    assert "a scale is from 1 to 19,960" in words(open_at("0"))
    refused(admin.post("games/classic/currencies", currency="IDR", scale=-1), 422, "bad-limits")
    assert open_at("10,000").status_code == 303
    opened = admin.read("games/classic/limits/IDR")["limits"]
    assert opened["bets"] == {"main": {"min": 10**6, "max": 5 * 10**8}}
    assert (opened["table_max"], opened["chips"][0]) == (10**9, 10**6)

    accepted(admin.upload("classic", 'side_bets = ["21+3"]'))
    carried, on_file = (admin.read(f"games/classic/limits/{c}")["limits"] for c in ("IDR", "FUN"))
    side_bet = {end: 10_000 * amount for end, amount in on_file["bets"]["21+3"].items()}
    assert carried == opened | {"bets": opened["bets"] | {"21+3": side_bet}}


def test_play_money_follows_a_currencys_largest_scale(casino, admin, player):
    for game in admin.read("games"):
        accepted(admin.post(f"games/{game['id']}/currencies", currency="IDR", scale=10_000))
    accepted(admin.request("POST", "versions?file_name=mine.toml", content=b"decks = 8"))
    accepted(admin.post("games/mine/currencies", currency="IDR"))
    admin.release("classic", "IDR")
    assert accepted(player.get("me?currency=IDR"))["balance"] == 10**9
    for page in (
        casino.http.get("/play/classic?currency=IDR"),
        admin.page("games/classic/preview/IDR"),
    ):
        assert f'"deposit": {{"max": {10**11}, "usual": {10**9}}}' in page.text
    topped_up = accepted(player.post("deposits", {"amount": 10**11, "currency": "IDR"}))
    assert topped_up["balance"] == 10**11 + 10**9
    refused(player.post("deposits", {"amount": 10**11 + 1, "currency": "IDR"}), 422, "bad-deposit")
    refused(player.post("deposits", {"amount": 10**7 + 1}), 422, "bad-deposit")


def test_a_file_with_wider_limits_widens_none_that_were_opened_in_a_currency(admin):
    admin.release("classic", "EUR")
    reviewed = admin.read("games/classic/limits/EUR")["limits"]
    accepted(admin.upload("classic", "limits.main = { min = 2, max = 200_000 }"))
    assert admin.read("games/classic/limits/EUR")["limits"] == reviewed


def test_a_change_of_chips_alone_is_logged_with_its_currency(admin):
    admin.release("classic", "EUR", chips=[100])
    accepted(admin.try_limits("classic", "EUR", chips=[500, 100]))
    logged = {"what": "Chips", "before": "1.00 EUR", "after": "1.00 EUR · 5.00 EUR"}
    assert admin.items("audit")[0]["changes"] == [logged]


def test_limits_bind_one_game_in_one_currency(casino, admin, player):
    admin.release("classic", "JPY", **LOW, table_max=1500)

    def bet(*amounts):
        casino.shuffler.stack(f"{WIN} 3s 4s")
        return player.start(bets=[main(a, s) for s, a in enumerate(amounts, 1)], currency="JPY")

    assert refused(bet(1002), 422, "above-limit")["detail"].endswith("at most 1,000 JPY.")
    assert refused(bet(100), 422, "below-limit")["min"] == 200
    assert refused(bet(1000, 600), 422, "above-table-limit")["max"] == 1500
    assert casino.deal(player, WIN, bets=[main(1002)])["staked"] == 1002
    (game,) = accepted(player.get("games?currency=JPY"))
    assert (game["limits"]["table_max"], game["limits"]["chips"]) == (1500, [200, 1000])


def test_a_change_binds_the_next_round_and_never_one_in_play(casino, admin, player):
    round = casino.deal(player, "Ts 6d 8h Kc Qs", "bust-bonus", [main(5000)])
    bets = {"main": (200, 1000), "bust-bonus": (200, 1000)}
    accepted(admin.try_limits("bust-bonus", bets=bets, chips=[200], table_max=2000))
    casino.restart()
    assert player.fetch(round) == round
    round = accepted(player.act(round, "bust-bonus", seat=1, amount=5000))
    assert player.finish(round)["net"] == {"1/main": 5000, "1/bust-bonus": 5000}
    casino.shuffler.stack(WIN)
    assert refused(player.start("bust-bonus", [main(5000)]), 422, "above-limit")["max"] == 1000


def test_a_player_has_a_wallet_in_each_open_currency(casino, admin, player):
    admin.release("classic", "KWD")
    admin.open_currency("classic", "EUR")
    assert [each["code"] for each in accepted(player.get("currencies"))] == ["FUN", "KWD"]
    in_fun = casino.deal(player, WIN)
    player.finish(casino.deal(player, WIN, bets=[main(2000)], currency="KWD"))
    accepted(player.post("deposits", {"amount": 5, "currency": "KWD"}))
    refused(player.post("deposits", {"amount": 5, "currency": "EUR"}), 404, "no-such-currency")
    assert (player.me()["open_rounds"], player.me("KWD")["open_rounds"]) == ([in_fun["id"]], [])
    assert accepted(player.get("wallets")) == [
        {"currency": "FUN", "decimals": 2, "balance": 99_900},
        {"currency": "KWD", "decimals": 3, "balance": 102_005},
    ]
