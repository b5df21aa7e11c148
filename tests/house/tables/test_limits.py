"""Limits and the balance bind the bets; doubles, splits and insurance need only the money."""

import pytest

from cutcard.house.games.catalogue import read_games
from cutcard.rules.errors import RuleError
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOSS, WIN

FIVE_SEATS = "Ts Ts Ts Ts Ts 9d Kh Kh Kh Kh Kh 8c"
SMALL = "limits = { main = { min = 100, max = 1000 }, table_max = 1000 }"
LATE_BET = """
[side_bets.late]
name = "Late"
looks_at = "dealer-hand"
after_deal = { max_times_main_bet = 1 }
limits = { min = 100, max = 200 }
lines = [{ name = "Bust", pays = "3:2", when = { bust = true } }]
"""
EXTRA_STAKES = [
    ("double", "5s 9d 6h 8c Ks", 1),
    ("split", "8s 9d 8h 8c Ks Kd", 1),
    ("insure", "Ts Ad 9h 8c", 0.5),
    ("insure-all", "Ts Ad 9h 8c", 0.5),
]


def lose(casino, player, amount):
    player.finish(casino.deal(player, LOSS, bets=[main(amount)]))


def test_opening_bets_may_fill_the_table_and_no_more(casino, player):
    player.deposit(1_000_000)
    bets = [main(50_000, seat) for seat in range(1, 6)]
    bets += [{"seat": seat, "bet": "21+3", "amount": 10_000} for seat in range(1, 6)]
    casino.shuffler.stack(FIVE_SEATS)
    with casino.unchanged():
        over = player.start("quantum", [*bets, {"bet": "dealers-pair", "amount": 100}])
    assert refused(over, 422, "above-table-limit")["max"] == 300_000
    assert accepted(player.start("quantum", bets))["staked"] == 300_000


def test_bust_bonus_counts_towards_the_tables_total(casino, player):
    player.deposit(1_000_000)
    round = casino.deal(player, FIVE_SEATS, "bust-bonus", [main(50_000, s) for s in range(1, 6)])
    round = accepted(player.act(round, "bust-bonus", seat=1, amount=49_000))
    assert [offer["max"] for offer in round["offers"]] == [1000] * 4
    with casino.unchanged():
        refused(player.act(round, "bust-bonus", seat=2, amount=1001), 422, "above-table-limit")
    assert accepted(player.act(round, "bust-bonus", seat=2, amount=1000))["offers"] == []


def test_a_bet_after_the_deal_has_its_own_limit_and_step(casino, player):
    casino.restart(mine=LATE_BET)
    round = casino.deal(player, WIN, "mine", [main(1000)])
    assert round["offers"] == [{"bet": "late", "seat": 1, "max": 200}]
    with casino.unchanged():
        refused(player.act(round, "late", seat=1, amount=202), 422, "above-limit")
        refused(player.act(round, "late", seat=1, amount=101), 422, "stake-needs-rounding")


def test_a_stake_beyond_the_balance_is_refused_though_it_would_win_at_once(casino, player):
    casino.shuffler.stack("As As As 9d Kh Kh Kh 8c")
    with casino.unchanged():
        response = player.start(bets=[main(50_000, 1), main(50_000, 2), main(100, 3)])
    problem = refused(response, 402, "not-enough-money")
    assert (problem["needed"], problem["balance"], problem["missing"]) == (100_100, 100_000, 100)
    assert "1.00 FUN is missing" in problem["detail"]


def test_bust_bonus_needs_the_money(casino, player):
    lose(casino, player, 50_000)
    round = casino.deal(player, WIN, "bust-bonus", [main(50_000)])
    assert round["balance"] == 0
    with casino.unchanged():
        refused(player.act(round, "bust-bonus", seat=1, amount=100), 402, "not-enough-money")


@pytest.mark.parametrize(("action", "shoe", "share"), EXTRA_STAKES)
def test_extra_stakes_come_on_top_of_the_limits(casino, player, action, shoe, share):
    casino.restart(small=SMALL)
    round = casino.deal(player, shoe, "small", [main(1000)])
    assert accepted(player.act(round, action))["staked"] == 1000 + 1000 * share


@pytest.mark.parametrize(("action", "shoe", "share"), EXTRA_STAKES)
def test_without_the_money_the_hand_goes_on(casino, player, action, shoe, share):
    lose(casino, player, 50_000)
    round = casino.deal(player, shoe, bets=[main(50_000)])
    assert action in round["legal"]
    with casino.unchanged():
        problem = refused(player.act(round, action), 402, "not-enough-money")
    assert problem["missing"] == 50_000 * share
    assert player.finish(round)["staked"] == 50_000


@pytest.mark.parametrize(("action", "shoe", "share"), EXTRA_STAKES)
def test_a_deposit_in_mid_hand_covers_the_stake(casino, player, action, shoe, share):
    lose(casino, player, 50_000)
    round = casino.deal(player, shoe, bets=[main(50_000)])
    player.deposit(int(50_000 * share) - 1)
    assert refused(player.act(round, action), 402)["missing"] == 1
    player.deposit(1)
    assert accepted(player.act(round, action))["staked"] == 50_000 * (1 + share)


def test_a_game_whose_limits_hold_no_stake_is_not_served(tmp_path):
    (tmp_path / "odd.toml").write_text("limits = { main = { min = 101, max = 101 } }")
    with pytest.raises(RuleError, match=r"odd\.toml: limits\.main: stakes go in steps of 2"):
        read_games([tmp_path])
