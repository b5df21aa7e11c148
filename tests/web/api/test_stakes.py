"""A stake that cannot be taken gets a 4xx that says why, and moves nothing."""

from contextlib import closing

import pytest

from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import WIN, Casino

# Written out, because a JSON library will not produce half of these.
NOT_WHOLE = ["100.5", "100.0", "1e2", '"100"', '""', "true", "false", "[100]", "{}"]
NOT_NUMBERS = ["NaN", "Infinity", "-Infinity", "1e999"]
NOT_POSITIVE = ["0", "-0", "-100", "-" + "9" * 4000]
HUGE = [str(2**31), str(2**63), str(2**64 + 100), "8" * 4000]
WAYS = ["main", "side", "bust-bonus", "deposit"]


def short(value):
    return str(value)[:20]


@pytest.fixture(scope="module")
def send(tmp_path_factory):
    """Sends an amount one of the ways that money moves, and checks that none did."""
    with closing(Casino.stacked(tmp_path_factory.mktemp("stakes"))) as casino:
        player = casino.guest()
        round = casino.deal(player, WIN, "bust-bonus", [main(1000)])
        casino.shuffler.stack(WIN)
        opening = '{"game": "quantum", "bets": [{"seat": 1, "bet": "main", "amount": %s}]}'
        requests = {
            "main": ("rounds", opening),
            "side": ("rounds", opening % '100}, {"bet": "dealers-pair", "amount": %s'),
            "bust-bonus": (
                f"rounds/{round['id']}/actions",
                '{"step": 0, "action": "bust-bonus", "seat": 1, "amount": %s}',
            ),
            "deposit": ("deposits", '{"amount": %s}'),
        }

        def send(way, amount):
            route, body = requests[way]
            with casino.unchanged():
                return player.post(route, body % amount, key="key")

        yield send


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("amount", NOT_WHOLE + NOT_NUMBERS)
def test_not_a_whole_number(send, way, amount):
    assert "whole number" in refused(send(way, amount), 422, "bad-request")["detail"]


@pytest.mark.parametrize("way", WAYS)
def test_null(send, way):
    assert "amount" in refused(send(way, "null"), 422)["detail"]


@pytest.mark.parametrize("way", WAYS[:3])
@pytest.mark.parametrize("amount", NOT_POSITIVE, ids=short)
def test_not_positive(send, way, amount):
    assert "positive" in refused(send(way, amount), 422, "bad-stake")["detail"]


@pytest.mark.parametrize("way", WAYS[:3])
@pytest.mark.parametrize("amount", HUGE, ids=short)
def test_huge(send, way, amount):
    detail = refused(send(way, amount), 422)["detail"]
    assert "at most" in detail or "larger than any table takes" in detail


@pytest.mark.parametrize("way", WAYS)
def test_too_many_digits_to_read(send, way):
    assert "number too long" in refused(send(way, "8" * 20_000), 400, "bad-request")["detail"]


@pytest.mark.parametrize("amount", [*NOT_POSITIVE, *HUGE, "10000001"], ids=short)
def test_a_deposit_out_of_range(send, amount):
    problem = refused(send("deposit", amount), 422, "bad-deposit")
    assert problem["detail"] == "A deposit is from 0.01 FUN to 100,000.00 FUN."


@pytest.mark.parametrize(
    ("way", "amount", "code", "member", "value", "words"),
    [
        ("main", 101, "stake-needs-rounding", "step", 2, "multiple of 0.02 FUN"),
        ("main", 98, "below-limit", "min", 100, "main bet on seat 1 must be at least 1.00 FUN"),
        ("main", 50_002, "above-limit", "max", 50_000, "at most 500.00 FUN"),
        ("side", 99, "below-limit", "min", 100, "Dealer's Pair must be at least 1.00 FUN"),
        ("side", 10_001, "above-limit", "max", 10_000, "at most 100.00 FUN"),
        ("bust-bonus", 99, "below-limit", "min", 100, "Bust Bonus on seat 1 must be at least"),
        ("bust-bonus", 1001, "above-main-bet", "max", 1000, "at most 10.00 FUN"),
    ],
)
def test_just_outside_a_limit(send, way, amount, code, member, value, words):
    problem = refused(send(way, amount), 422, code)
    assert problem[member] == value
    assert words in problem["detail"]


@pytest.mark.parametrize(
    ("bets", "code"),
    [
        ([], "no-main-bet"),
        ([main(), {"seat": 2, "bet": "21+3", "amount": 100}], "no-main-bet"),
        ([main(), main()], "bet-named-twice"),
        ([main(seat=0)], "no-such-seat"),
        ([main(seat=6)], "no-such-seat"),
        ([main(seat=None)], "bet-needs-seat"),
        ([main(seat=True)], "bad-request"),
        ([main(), {"seat": 1, "bet": "dealers-pair", "amount": 100}], "bet-has-no-seat"),
        ([main(), {"seat": 1, "bet": "insurance", "amount": 50}], "bet-too-early"),
        ([main(), {"seat": 1, "bet": "bust-bonus", "amount": 100}], "no-such-bet"),
    ],
)
def test_bets_that_the_table_does_not_take(casino, player, bets, code):
    casino.shuffler.stack(WIN)
    with casino.unchanged():
        refused(player.start("quantum", bets), 422, code)


def test_the_least_and_the_largest_deposit(player):
    accepted(player.deposit(1))
    assert accepted(player.deposit(10_000_000))["balance"] == 10_100_001
