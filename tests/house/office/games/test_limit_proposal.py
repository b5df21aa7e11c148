import pytest

from cutcard.house.games.limit_sheets import check_sheet, sheet_of
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.games.exposure import largest_loss, within_loss
from cutcard.rules.files.rule_file import SHIPPED, RuleFile, find_rule_file, rule_files_in
from cutcard.rules.money import FUN

AWKWARD = {"blackjack_pays": "10:7", "limits.main.min": 1400, "limits.chips": [1400, 7000]}


def rules_of(game, overrides=None):
    return RuleFile.read(find_rule_file(game), overrides)


@pytest.mark.parametrize(
    "rules",
    [*map(RuleFile.read, rule_files_in(SHIPPED)), rules_of("bust-bonus", AWKWARD)],
    ids=lambda rules: rules.game.id,
)
def test_proposed_limits_pass_their_checks_and_use_most_of_the_loss(rules):
    for loss in (30_000, 123_457, 2_000_000, 77_777_777, 5 * 10**9, 2**63 - 1):
        proposed = within_loss(rules, FUN, loss)
        check_sheet(rules.game, FUN, sheet_of(proposed.game))
        assert largest_loss(proposed) <= loss
        assert largest_loss(proposed) > loss / 2 or loss > 10**9


def test_the_least_stakes_and_the_chips_are_kept_where_they_can_be():
    sheet = sheet_of(within_loss(rules_of("classic"), FUN, 40 * 2500).game)
    assert (sheet.bets["main"].min, sheet.bets["main"].max) == (100, 2500)
    assert (sheet.table_max, sheet.chips) == (12_500, (100, 500, 2500))


@pytest.mark.parametrize("seats", [1, 7])
def test_the_loss_is_shared_among_the_games_own_seats(seats):
    sheet = sheet_of(within_loss(rules_of("classic", {"seats": seats}), FUN, seats * 8 * 2500).game)
    assert (sheet.bets["main"].max, sheet.table_max) == (2500, seats * 2500)


def test_a_small_loss_takes_smaller_chips():
    sheet = sheet_of(within_loss(rules_of("classic"), FUN, 40 * 60).game)
    assert (sheet.bets["main"].min, sheet.bets["main"].max, sheet.chips) == (10, 60, (10, 50))


def test_a_long_odds_side_bet_is_held_to_what_the_main_bet_can_win():
    bets = sheet_of(within_loss(rules_of("break-the-house"), FUN, 10**7).game).bets
    assert 0.9 < 250 * bets["break-the-house"].max / (8 * bets["main"].max) <= 1


def test_a_loss_that_no_limits_meet_is_refused_with_the_least_that_would_do():
    with pytest.raises(Mistakes, match=r"can still win 0\.80 FUN"):
        within_loss(rules_of("classic"), FUN, 79)
    assert largest_loss(within_loss(rules_of("classic"), FUN, 80)) == 80
