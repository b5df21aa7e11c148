import re

import pytest

from tests.support.clients.player import accepted, main, refused
from tests.support.clients.table import Table
from tests.support.house.casino import LOW, WIN

SHIPPED = {"quantum", "break-the-house", "break-the-house-2d", "bust-bonus", "classic"}
SHIPPED |= {"european", "spanish-21", "free-bet", "double-exposure"}


def test_a_guest_arrives_with_play_money(casino):
    guest = accepted(casino.http.post("/api/v1/guests"))
    assert guest == {"token": guest["token"], "currency": "FUN", "balance": 100_000}
    assert len(guest["token"]) >= 32


def test_me_shows_the_balance_and_the_open_rounds(casino, player):
    me = player.me()
    assert re.fullmatch("[0-9a-f]{64}", me.pop("next_commitment"))
    assert me == {"currency": "FUN", "balance": 100_000, "open_rounds": []}
    one, two = casino.deal(player, WIN), casino.deal(player, WIN, "quantum")
    assert set(player.me()["open_rounds"]) == {one["id"], two["id"]}
    player.finish(one)
    assert (player.me()["open_rounds"], player.me()["balance"]) == ([two["id"]], 100_000)


def test_a_deposit_answers_as_me_does(player):
    answer = accepted(player.deposit(250))
    assert answer == player.me()
    assert answer["balance"] == 100_250


def test_games_are_listed_with_limits_and_paytables_to_anyone(casino):
    games = {game["id"]: game for game in accepted(casino.http.get("/api/v1/games"))}
    assert set(games) == SHIPPED
    assert games["quantum"]["limits"]["bets"]["main"] == {"min": 100, "max": 50_000, "step": 2}
    best_pair = games["quantum"]["side_bets"]["players-pair"]["lines"][0]
    assert best_pair == {"name": "Perfect Pair", "pays": "25 to 1"}


def test_100_is_a_valid_stake_for_every_bet_of_every_game(casino, player):
    for game in accepted(player.get("games")):
        side_bets = game["side_bets"]
        bets = [main()] + [
            {"bet": id, "amount": 100} | ({"seat": 1} if bet["per"] == "seat" else {})
            for id, bet in side_bets.items()
            if not bet["after_deal"]
        ]
        round = casino.deal(player, "Js 9d Kh 8c", game["id"], bets)
        for id in (id for id, bet in side_bets.items() if bet["after_deal"]):
            round = accepted(player.act(round, id, seat=1, amount=100))
        assert round["staked"] == 100 * (1 + len(side_bets))


def test_a_round_from_the_deal_to_the_payout(casino, player):
    def essentials(round):
        fields = ("step", "finished", "legal", "staked", "returned", "balance")
        return [round[field] for field in fields], round["dealer"]["cards"]

    dealt = casino.deal(player, "4h 9s 7d 9h Td", "quantum", [main(1000)], "4h:5 Ks:3 9d:10")
    assert essentials(dealt) == ([0, False, ["hit", "stand", "double"], 1000, 0, 99_000], ["9s"])
    assert dealt["next_commitment"] == player.me()["next_commitment"]
    assert player.fetch(dealt) == dealt

    done = accepted(player.act(dealt, "double"))
    assert essentials(done) == ([1, True, [], 2000, 10_000, 108_000], ["9s", "9h"])
    assert (done["id"], done["game"], done["net"]) == (dealt["id"], "quantum", {"1/main": 8000})
    assert done["events"][: len(dealt["events"])] == dealt["events"]
    assert player.fetch(done) == done


def test_a_blackjack_is_paid_in_the_reply_to_the_deal(casino, player):
    round = casino.deal(player, "As 9d Kh 8c")
    assert (round["finished"], round["returned"], round["balance"]) == (True, 250, 100_150)
    assert player.me()["open_rounds"] == []


def test_bust_bonus_is_offered_placed_and_paid(casino, player):
    round = casino.deal(player, "Ts 9d Kh 7c Ks", "bust-bonus", [main(500)])
    assert round["offers"] == [{"bet": "bust-bonus", "seat": 1, "max": 500}]
    round = accepted(player.act(round, "stand"))
    assert round["legal"] == ["no-more-bets", "bust-bonus"]
    round = accepted(player.act(round, "bust-bonus", seat=1, amount=300))
    assert round["net"] == {"1/main": 500, "1/bust-bonus": 600}
    assert round["balance"] == 101_100


def test_a_table_takes_one_open_round(casino, player):
    round = casino.deal(player, WIN)
    with casino.unchanged():
        assert round["id"] in refused(player.start(), 409, "round-open")["detail"]
    assert casino.deal(casino.guest(), WIN)["id"] != round["id"]


@pytest.mark.parametrize("step", [0, 2, -1, 10**30])
def test_an_action_must_name_the_current_step(casino, player, step):
    round = accepted(player.act(casino.deal(player, LOW), "hit"))
    with casino.unchanged():
        problem = refused(player.act(round, "hit", step=step), 409, "stale-step")
    assert "step 1" in problem["detail"]


def test_a_finished_round_takes_no_action(casino, player):
    round = player.finish(casino.deal(player, WIN, "bust-bonus"))
    with casino.unchanged():
        refused(player.act(round, "hit"), 409, "round-over")
        refused(player.act(round, "bust-bonus", seat=1, amount=100), 409, "round-over")


@pytest.mark.parametrize(
    ("action", "fields", "code"),
    [
        ("split", {}, "cannot-split"),
        ("surrender", {}, "cannot-surrender"),
        ("insure", {}, "no-insurance"),
        ("no-more-bets", {}, "no-last-call"),
        ("hitt", {}, "no-such-action"),
        ("bust-bonus 1 100", {}, "no-such-action"),
        ("hit", {"seat": 1}, "bad-action"),
        ("bust-bonus", {"seat": 1}, "bad-action"),
        ("bust-bonus", {"seat": 2, "amount": 100}, "no-main-bet"),
        ("bust-bonus", {"seat": 10**4000, "amount": 100}, "no-such-seat"),
    ],
)
@pytest.mark.databases("sqlite")  # It is refused before anything is stored.
def test_an_illegal_action_changes_nothing(casino, player, action, fields, code):
    round = casino.deal(player, LOW, "bust-bonus")
    with casino.unchanged():
        refused(player.act(round, action, **fields), 422, code)


def test_what_does_not_exist_is_a_problem_too(casino, player):
    refused(player.start("pontoon"), 404, "no-such-game")
    refused(player.start("src/cutcard/games/classic.toml"), 404, "no-such-game")
    for id in ("1", "%00", "%ED%A0%80", "x" * 5000):
        refused(player.get(f"rounds/{id}"), 404, "no-such-round")
        refused(player.act({"id": id, "step": 0}, "hit", key="k"), 404, "no-such-round")
    refused(player.get("nothing"), 404, "not-found")
    refused(casino.http.get("/static/nothing.js"), 404, "not-found")
    wrong_method = casino.http.get("/api/v1/guests")
    refused(wrong_method, 405, "method-not-allowed")
    assert wrong_method.headers["allow"] == "POST"


def test_healthz(casino):
    assert accepted(casino.http.get("/healthz")) == {"ok": True}


def test_replies_are_never_cached_or_sniffed(player):
    for response in (player.get("me"), player.get("nothing")):
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["x-content-type-options"] == "nosniff"


@pytest.mark.databases("sqlite")
def test_openapi_describes_the_routes_their_replies_and_their_refusals(casino, player):
    document = accepted(casino.http.get("/openapi.json"))
    paths = {p.removeprefix("/api/v1/"): v for p, v in document["paths"].items() if "/api/" in p}
    routes = {"guests", "me", "deposits", "games", "rounds", "rounds/{id}", "rounds/{id}/actions"}
    assert set(paths) >= routes
    assert "closed" in paths["tables/{id}/events"]["get"]["responses"].pop("204")["description"]
    for operation in (operation for path in paths.values() for operation in path.values()):
        assert set(operation["responses"]) == {"200", "4XX", "5XX"}
        assert list(operation["responses"]["4XX"]["content"]) == ["application/problem+json"]
    schemas = document["components"]["schemas"]
    reply, free_split = schemas["RoundReply"], casino.deal(player, "8s 9d 8h Kc", "free-bet")
    table = Table.seating([player])
    casino.shuffler.stack(WIN)
    table.bet_all([player])
    assert set(reply["properties"]) == {*free_split, *table.round_of(player)}
    assert set(schemas["TableReply"]["required"]) == set(table.seen_by(player))
    assert set(reply["required"]) == set(casino.deal(player, WIN))
    assert set(re.findall(r"#/components/schemas/([\w-]+)", str(document))) == set(schemas)
