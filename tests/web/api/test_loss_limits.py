from datetime import datetime, timedelta

import pytest

from tests.support.clients.accounts import stamped
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOSS, LOW, WIN
from tests.support.house.clock import Clock


@pytest.fixture
def hours_later(monkeypatch):
    clock = Clock(monkeypatch)
    start = clock.present

    def move_clock(hours):
        clock.present = start + timedelta(hours=hours)
        return clock.present

    return move_clock


def limit(player, amount, **fields):
    return accepted(player.send("PUT", "loss-limit", amount=amount, **fields))


def standing(player):
    found = accepted(player.get("loss-limit"))
    return found["amount"], found["left"]


def try_deal(casino, player, amount, game="classic"):
    casino.shuffler.stack(LOSS)
    return player.start(game, [main(amount)])


def test_no_stake_can_take_the_loss_past_the_limit(casino, player, hours_later):
    player.finish(casino.deal(player, LOSS, bets=[main(5000)]))  # Before the limit.
    limit(player, 1000)
    player.finish(casino.deal(player, WIN, bets=[main(200)]))
    player.finish(casino.deal(player, LOSS, bets=[main(700)]))
    accepted(player.deposit(5000))
    casino.restart()
    with casino.unchanged():
        problem = refused(try_deal(casino, player, 600), 403, "loss-limit")
    assert (problem["limit"], problem["left"], problem["needed"]) == (1000, 300, 600)
    player.finish(accepted(try_deal(casino, player, 300)))
    assert "reached your loss limit of 10.00 FUN" in try_deal(casino, player, 100).json()["detail"]
    hours_later(23.9)
    assert standing(player) == (1000, 0)
    hours_later(24.1)
    assert standing(player) == (1000, 1000)


def test_a_win_makes_no_room_and_a_refusal_says_when_there_will_be(casino, player, hours_later):
    def told(stake):
        at = accepted(player.get(f"loss-limit?stake={stake}"))["resumes_at"]
        return at and datetime.fromisoformat(at)

    limit(player, 1000)
    for _ in range(3):
        player.finish(casino.deal(player, WIN, bets=[main(1000)]))
    hours_later(23)
    assert standing(player) == (1000, 1000)
    player.finish(casino.deal(player, LOSS, bets=[main(400)]))
    hours_later(23.5)
    player.finish(casino.deal(player, LOSS, bets=[main(600)]))
    for stake, ending in [(400, "in 23 h 30 min."), (500, "in 24 h."), (1100, "of 10.00 FUN.")]:
        assert refused(try_deal(casino, player, stake), 403)["detail"].endswith(ending)
    limit(player, 1100)
    assert [told(400), told(1100), told(1200)] == [hours_later(47), hours_later(47.5), None]
    assert standing(player) == (1100, 1100)


def test_a_round_from_before_a_limit_counts_but_does_not_lock_it(casino, player, hours_later):
    old = casino.deal(player, LOSS, "quantum", [main(300)])
    hours_later(1)
    limit(player, 300)
    assert "until its round is over" in refused(try_deal(casino, player, 100), 403)["detail"]
    assert limit(player, 500)["left"] == 200
    player.finish(old)
    assert limit(player, 600)["left"] == 300
    assert accepted(player.send("DELETE", "loss-limit"))["amount"] is None
    assert limit(player, 600)["left"] == 600


def test_a_change_from_an_old_panel_is_refused_and_a_repeat_is_not(casino, player, hours_later):
    def put(seen, amount):
        return stamped(player, "PUT", "loss-limit", seen["stamp"], amount=amount)

    none = accepted(player.get("loss-limit"))
    first = accepted(put(none, 500))
    assert accepted(put(none, 500)) == first
    player.finish(casino.deal(player, LOSS))
    raising = accepted(put(first, 900))
    assert accepted(put(first, 900)) == raising
    lowered = limit(player, 200)
    with casino.unchanged():
        refused(put(raising, 500), 409, "out-of-date")  # Its "Cancel that" would be a raise.
        refused(stamped(player, "DELETE", "loss-limit", raising["stamp"]), 409, "out-of-date")
    for _ in range(2):
        ending = accepted(stamped(player, "DELETE", "loss-limit", lowered["stamp"]))
    hours_later(25)
    refused(put(ending, 200), 409, "out-of-date")  # It has ended since.


def test_a_stake_at_another_table_counts_and_another_currency_does_not(casino, player, admin):
    admin.release("classic", "EUR")
    limit(player, 1000)
    casino.deal(player, WIN, "quantum", [main(1000)])
    player.finish(casino.deal(player, LOSS, bets=[main(2000)], currency="EUR"))
    refused(try_deal(casino, player, 100), 403, "loss-limit")
    assert accepted(player.get("loss-limit?currency=EUR"))["amount"] is None


@pytest.mark.parametrize(
    ("game", "shoe", "action", "fields"),
    [
        ("classic", LOW, "double", {}),
        ("classic", "8s 9d 8h Kc 2s 2d", "split", {}),
        ("classic", "Ts Ad Kh 8c", "insure-all", {}),
        ("bust-bonus", LOW, "bust-bonus", {"seat": 1, "amount": 100}),
    ],
)
def test_an_open_round_takes_no_more_money_but_is_played_out(
    casino, player, game, shoe, action, fields
):
    round = casino.deal(player, shoe, game, [main(1000)])
    limit(player, 100)
    with casino.unchanged():
        refused(player.act(round, action, **fields), 403, "loss-limit")
    assert player.finish(round)["staked"] == 1000


def test_a_limit_tightens_at_once_and_loosens_after_a_day(casino, player, hours_later):
    limit(player, 5)
    assert limit(player, 500)["amount"] == 500  # A slip of the finger can be put right.
    player.finish(casino.deal(player, LOSS))
    assert limit(player, 400)["left"] == 300
    raised = limit(player, 900)
    assert (raised["amount"], raised["changes_to"]) == (400, 900)
    hours_later(23)
    assert limit(player, 900) == raised  # Asking again does not start the wait again.
    hours_later(25)
    assert standing(player) == (900, 900)
    assert accepted(player.send("DELETE", "loss-limit"))["changes_at"]
    assert limit(player, 900)["changes_at"] is None
    accepted(player.send("DELETE", "loss-limit"))
    hours_later(48)
    assert standing(player) == (900, 900)
    hours_later(50)
    assert standing(player) == (None, None)


def test_an_amount_is_read_as_people_type_it(casino, player):
    for typed, amount in [("19.99", 1999), (" 1.234,5 ", 123_450), ("1,000 fun", 100_000)]:
        assert accepted(player.send("PUT", "loss-limit", typed=typed))["amount"] == amount
    with casino.unchanged():
        for typed in ("", "0", "-5", "1.000", "0.001", "1e3", "9" * 30):
            assert refused(player.send("PUT", "loss-limit", typed=typed), 422)["fields"]["typed"]
        for body in ({"amount": 0}, {"amount": 1.5}, {"amount": 1, "typed": "1"}, {"typed": None}):
            refused(player.send("PUT", "loss-limit", **body), 422)
