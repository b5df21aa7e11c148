from datetime import timedelta

import pytest

from cutcard.house import loss_limits
from cutcard.house.schema import now
from tests.support.casino import LOSS, LOW, WIN
from tests.support.client import accepted, main, refused


@pytest.fixture
def hours_later(monkeypatch):
    def move_clock(hours):
        monkeypatch.setattr(loss_limits, "now", lambda: now() + timedelta(hours=hours))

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
    assert (problem["limit"], problem["left"], problem["needed"]) == (1000, 500, 600)
    player.finish(accepted(try_deal(casino, player, 500)))
    assert "reached your loss limit of 10.00 FUN" in try_deal(casino, player, 100).json()["detail"]
    hours_later(23.9)
    assert standing(player) == (1000, 0)
    hours_later(24.1)
    assert standing(player) == (1000, 1000)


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
