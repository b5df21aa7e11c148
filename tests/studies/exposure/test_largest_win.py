import pytest

from cutcard import load_game
from cutcard.engine.bets import Bet
from cutcard.engine.script import play_script
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.multipliers import read_reveal
from cutcard.studies.exposure.largest_win import largest_win

NO_ULTRA = {"multipliers.rounds.ultra.weight": 0}
NO_DAS = {"double_after_split": False}


def with_side_bets(game):
    return largest_win(game, None, [analyse_side_bet(game, id) for id in game.side_bets])


@pytest.mark.parametrize(
    ("name", "rules", "reveal", "profit"),
    [
        ("classic", {}, None, 4 * 2),
        ("break-the-house", {}, None, 4 * 2),
        ("break-the-house-2d", {}, None, 4 * 2),
        ("bust-bonus", {}, None, 4 * 2),
        ("quantum", {}, None, 2 * 2 * 999),
        ("classic", {"decks": 1, "double_on": "10-11", "charlie": 3}, None, 4 * 2),
        ("classic", NO_DAS, None, 4),
        ("classic", {"max_split_hands": 1}, None, 2),
        ("classic", {"max_split_hands": 1, "blackjack_pays": "3:1"}, None, 3),
        ("quantum", NO_ULTRA, None, 2 * 2 * 599),  # A doubled hand holds three of the five.
        ("quantum", NO_ULTRA | NO_DAS, None, 2 * 999),  # Hitting collects all five.
        ("quantum", NO_ULTRA | NO_DAS | {"charlie": 4}, None, 2 * 799),
        ("quantum", NO_ULTRA | {"multipliers.rounds.power.cards": 7}, None, 2 * 1399),
        ("quantum", {}, "", 2 * 2),
        ("quantum", {}, "As:1000", 2 * 2 * 999),
        ("quantum", {}, "Ks:10 Qs:5 Js:3", 2 * 2 * 14),  # All three would bust.
    ],
)
def test_engine_pays_the_largest_win_for_the_cards_given(name, rules, reveal, profit):
    game = load_game(name, rules)
    found = largest_win(game, None if reveal is None else read_reveal(reveal), ())
    cards = found.reached_by
    round = play_script(game, [Bet("main", 100, 1)], cards.shoe, cards.reveal, cards.actions)
    assert found.main.profit == profit
    assert round.net == {"1/main": 100 * profit}


def test_only_a_bound_when_one_deck_cannot_give_both_hands_the_card():
    found = largest_win(load_game("quantum", {"decks": 1}), None, ())
    assert found.reached_by is None
    assert found.main.profit >= 2 * 999 + 2


def test_a_line_that_cannot_be_hit_is_not_the_largest_win():
    wins = with_side_bets(load_game("quantum", {"decks": 2})).side_bets
    assert (wins[-1].how, wins[-1].profit_minor) == ("Straight Flush", 40 * 10_000)


def test_table_limit_goes_to_the_longest_odds_first():
    # Six decks hold the ×1000 card for three seats, and Quantum Power pays five seats 2396 each.
    bound = with_side_bets(load_game("quantum", {"limits.table_max": 200_000})).table_bound_minor
    assert bound == 150_000 * 3996 + 50_000 * 100


def test_a_bet_made_once_a_round_counts_once():
    game = RuleFile.parse("limits.table_max = 900_000", "g.toml", bets=["dealers-pair"]).game
    assert with_side_bets(game).table_bound_minor == 250_000 * 8 + 10_000 * 25


def test_after_deal_bet_is_capped_by_the_largest_main_bet_in_whole_steps():
    found = with_side_bets(load_game("bust-bonus", {"limits.main.max": 1001}))
    assert (found.main.stake_minor, found.side_bets[0].stake_minor) == (1000, 1000)
