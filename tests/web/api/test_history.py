from datetime import timedelta

from cutcard.web.identity import COOKIE
from tests.support.clients.accounts import stamped
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOSS, WIN
from tests.support.house.clock import Clock


def test_pages_hold_each_finished_round_once_while_play_goes_on(casino, player):
    ids = [player.finish(casino.deal(player, WIN))["id"] for _ in range(4)]
    casino.query("UPDATE round_players SET finished_at = (SELECT min(finished_at) FROM rounds)")
    first = accepted(player.get("rounds?count=2"))
    player.finish(casino.deal(player, WIN))
    casino.deal(player, WIN)
    second = accepted(player.get(f"rounds?count=2&before={first['next']}"))
    assert [round["id"] for round in first["rounds"] + second["rounds"]] == ids[::-1]
    assert second["next"] is None
    assert len(accepted(player.get("rounds"))["rounds"]) == 5
    stranger = casino.guest()
    assert accepted(stranger.get("rounds"))["rounds"] == []
    refused(stranger.get(f"rounds?before={ids[0]}"), 404, "no-such-round")
    refused(player.get("rounds?count=101"), 422)


def test_each_bet_shows_what_it_staked_and_returned(casino, player):
    bets = [main(1000), {"seat": 1, "bet": "players-pair", "amount": 100}]
    round = casino.deal(player, "8s As 8d 9h Ts Td", "quantum", bets)
    for action in ("insure", "split", "stand", "stand"):
        round = accepted(player.act(round, action))
    (past,) = accepted(player.get("rounds"))["rounds"]
    assert [(bet["name"], bet["staked"], bet["returned"]) for bet in past["bets"]] == [
        ("Main bet", 2000, 0),
        ("Player's Pair", 100, 700),
        ("Insurance", 500, 0),
    ]
    assert (past["staked"], past["returned"]) == (2600, 700)


def test_the_net_counts_chip_wins_and_leaves_out_deposits_voids_and_open_rounds(
    casino, player, admin
):
    assert accepted(player.get("sitting"))["seconds"] is None
    player.finish(casino.deal(player, LOSS, bets=[main(300)]))
    chip = main(1000) | {"golden_chip": admin.grant(player.id)}
    player.finish(casino.deal(player, WIN, bets=[chip]))
    accepted(admin.post(f"rounds/{casino.deal(player, WIN)['id']}/void", reason="A test"))
    accepted(player.deposit(5000))
    casino.deal(player, WIN)
    sitting = accepted(player.get("sitting"))
    assert (sitting["rounds"], sitting["net"]) == (3, 700)
    void, golden, _ = accepted(player.get("rounds"))["rounds"]
    assert (void["voided"], void["returned"] - void["staked"]) == (True, 0)
    assert [bet["voided"] for bet in void["bets"] + golden["bets"]] == [True, False]
    (bet,) = golden["bets"]
    assert (bet["golden_chip"], bet["staked"], bet["returned"]) == (True, 0, 1000)


def test_a_sitting_runs_from_its_first_deal_until_a_break(casino, player, monkeypatch):
    clock = Clock(monkeypatch)
    present = clock.present

    def after(minutes):
        clock.present = present + timedelta(minutes=minutes)
        sitting = accepted(player.get("sitting"))
        return [sitting[name] for name in ("seconds", "rounds", "net", "ends_in_s")]

    after(-600)
    left_open = casino.deal(player, WIN, "quantum")
    assert after(-599) == [60, 0, 0, 29 * 60]
    assert after(-101) == [None, 0, 0, None]
    lost = casino.deal(player, LOSS)
    after(-100)
    player.finish(lost)
    assert after(-99) == [2 * 60, 1, -100, 29 * 60]
    after(-45)
    player.finish(left_open)
    after(-20)
    player.finish(casino.deal(player, WIN))
    assert after(0) == [45 * 60, 2, 200, 10 * 60]
    assert after(10) == [None, 0, 0, None]


def test_the_reminder_is_kept_with_the_player(player):
    for minutes in (30, None):
        accepted(player.send("PUT", "reminder", minutes=minutes))
        refused(player.send("PUT", "reminder", minutes=0), 422)
        assert accepted(player.get("sitting"))["reminder_minutes"] == minutes


def test_a_reminder_is_not_changed_from_an_old_panel(player):
    seen = accepted(player.get("sitting"))["stamp"]
    for _ in ("first", "after a lost reply"):
        saved = accepted(stamped(player, "PUT", "reminder", seen, minutes=10))
    refused(stamped(player, "PUT", "reminder", seen, minutes=None), 409, "out-of-date")
    accepted(stamped(player, "PUT", "reminder", saved["stamp"], minutes=None))


def test_a_round_replays_for_its_own_player_after_its_game_is_gone(casino, player):
    def page(of):
        return casino.http.get(f"/history/{id}", headers={"Cookie": f"{COOKIE}={of.token}"})

    casino.restart(mine='name = "My own game"')
    round = casino.deal(player, WIN, "mine")
    id = round["id"]
    assert page(player).status_code == 404
    player.finish(round)
    casino.restart()
    assert "Replay of My own game" in page(player).text
    assert page(casino.guest()).status_code == casino.http.get(f"/history/{id}").status_code == 404
