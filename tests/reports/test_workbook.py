from math import sqrt

import pytest

from cutcard.maths.analysis import best_return
from cutcard.maths.side_bets import analyse_side_bet
from cutcard.maths.table import Table
from cutcard.maths.work import Work
from cutcard.reports.side_bet_sheets import FIGURES
from cutcard.rules.odds import Odds
from cutcard.rules.rule_file import RuleFile
from tests.reports.sheets import SMALL_GAME, evaluate, open_workbook, row_of, small_sheet


@pytest.fixture
def book():
    return open_workbook(small_sheet())


def figures_of(returns):
    return pytest.approx([returns.rtp, -returns.ev, returns.hit_rate, sqrt(returns.variance)])


def column(worksheet, index):
    return [evaluate(row_of(worksheet, label)[index]) for label in FIGURES]


def repriced(bet_id, line_name, pays):
    """The analyser's answer for the rule file with one pay changed."""
    game = small_sheet().game
    bet = game.side_bets[bet_id]
    change = {"pays": dict.fromkeys(bet.paytables, Odds.read(pays))}
    lines = [n.model_copy(update=change) if n.name == line_name else n for n in bet.lines]
    bets = {bet_id: bet.model_copy(update={"lines": tuple(lines)})}
    return analyse_side_bet(game.model_copy(update={"side_bets": bets}), bet_id)


def test_every_formula_comes_to_the_analysers_figure_stored_with_it(book):
    stored = open_workbook(small_sheet(), data_only=True)
    formulas = [c for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"]
    assert len(formulas) > 100
    for cell in formulas:
        expected = stored[cell.parent.title][cell.coordinate].value
        assert evaluate(cell) == pytest.approx(expected, rel=1e-10), cell


@pytest.mark.parametrize("pays", [4, 0])
def test_summary_follows_an_edited_pay(book, pays):
    row_of(book["21+3"], "Flush")[1].value = pays
    summary = [evaluate(cell) for cell in row_of(book["Summary"], "21+3")[1:6]]
    assert summary[:4] == figures_of(repriced("21+3", "Flush", pays).returns)
    assert summary[4] == pytest.approx(small_sheet().side_bets[0].returns.rtp)


def test_each_pay_table_follows_its_own_column(book):
    sheet = book["Break The House"]
    row_of(sheet, "Suited 888")[5].value = 500
    edited = repriced("break-the-house", "Suited 888", 500)
    assert column(sheet, 8) == figures_of(edited.by_paytable["2"])
    assert column(sheet, 4) == figures_of(small_sheet().side_bets[1].by_paytable["1"])


def test_up_cards_follow_an_edited_pay(book):
    row_of(book["Bust Bonus"], "6 up, suited bust")[1].value = 9
    edited = repriced("bust-bonus", "6 up, suited bust", 9)
    for index, returns in enumerate(edited.by_upcard.values(), start=1):
        assert column(book["Bust Bonus by up-card"], index) == figures_of(returns)


def test_whole_game_follows_an_edited_weight(book):
    row_of(book["Multipliers"], "big: 1 card at ×50")[1].value = 7
    game = RuleFile.parse(SMALL_GAME, "small.toml", {"multipliers.rounds.big.weight": 7}).game
    expected = best_return(Table(game), None, Work())
    _, rtp, edge, *_ = row_of(book["Summary"], "Main bet, at best play")
    assert [evaluate(rtp), evaluate(edge)] == pytest.approx([expected.rtp, expected.house_edge])
