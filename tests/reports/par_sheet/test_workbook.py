"""The xlsx par sheet, as LibreOffice recalculates it."""

from dataclasses import replace
from functools import cache
from math import sqrt

import pytest

from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.work import Work
from cutcard.reports.par_sheet.side_bet_sheets import FIGURES
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.odds import Odds
from tests.reports.par_sheet.sheets import (
    SMALL_GAME,
    open_workbook,
    recalculated,
    row_of,
    sheet_of,
    small_sheet,
)

EDITS = {  # The worksheet, the row, the column and what is typed there.
    "flush-4": ("21+3", "Flush", 1, 4),
    "flush-0": ("21+3", "Flush", 1, 0),
    "second-table": ("Break The House", "Suited 888", 5, 500),
    "up-card": ("Bust Bonus", "6 up, suited bust", 1, 9),
    "weight": ("Multipliers", "big: 1 card at ×50", 1, 7),
}


@cache
def simulated_sheet():
    return sheet_of("max_split_hands = 1\nseats = 1", rounds=1000)


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    books = {name: open_workbook(small_sheet()) for name in ("as-is", *EDITS)}
    for name, (title, label, index, typed) in EDITS.items():
        row_of(books[name][title], label)[index].value = typed
    books["simulated"] = open_workbook(simulated_sheet())
    return recalculated(books, tmp_path_factory.mktemp("books"))


def figures_of(returns):
    return pytest.approx([returns.rtp, -returns.ev, returns.hit_rate, sqrt(returns.variance)])


def column(worksheet, index):
    return [row_of(worksheet, label)[index].value for label in FIGURES]


def repriced(bet_id, line_name, pays):
    """The analyser's answer for the rule file with one pay changed."""
    game = small_sheet().game
    bet = game.side_bets[bet_id]
    change = {"pays": dict.fromkeys(bet.paytables, Odds.read(pays))}
    lines = [n.model_copy(update=change) if n.name == line_name else n for n in bet.lines]
    bets = {bet_id: bet.model_copy(update={"lines": tuple(lines)})}
    return analyse_side_bet(game.model_copy(update={"side_bets": bets}), bet_id)


def test_every_formula_comes_to_the_analysers_figure_stored_with_it(books):
    book, stored = open_workbook(small_sheet()), open_workbook(small_sheet(), data_only=True)
    formulas = [c for sheet in book for row in sheet.iter_rows() for c in row if c.data_type == "f"]
    assert len(formulas) > 100
    for cell in formulas:
        found, expected = (b[cell.parent.title][cell.coordinate] for b in (books["as-is"], stored))
        assert found.value == pytest.approx(expected.value, rel=1e-10), cell


@pytest.mark.parametrize("pays", [4, 0])
def test_summary_follows_an_edited_pay(books, pays):
    summary = [cell.value for cell in row_of(books[f"flush-{pays}"]["Summary"], "21+3")[1:6]]
    assert summary[:4] == figures_of(repriced("21+3", "Flush", pays or "push").returns)
    assert summary[4] == pytest.approx(small_sheet().side_bets[0].returns.rtp)


def test_the_volatility_index_follows_an_edited_pay(books):
    deviation = repriced("21+3", "Flush", 4).returns.standard_deviation
    cells = [cell.value for cell in row_of(books["flush-4"]["Volatility"], "21+3")[1:5]]
    assert cells == pytest.approx([deviation * z for z in (1, 1.644854, 1.959964, 2.575829)])


def test_errors_apart_are_worked_out_from_the_figures_beside_them(books):
    checks = simulated_sheet().cross_check.checks.values()
    apart = [row[7] for row in books["simulated"]["Simulation"].values if row[8] == "agrees"]
    assert apart == pytest.approx([check.apart for check in checks])


def test_each_pay_table_follows_its_own_column(books):
    sheet = books["second-table"]["Break The House"]
    edited = repriced("break-the-house", "Suited 888", 500)
    assert column(sheet, 8) == figures_of(edited.by_paytable["2"])
    assert column(sheet, 4) == figures_of(small_sheet().side_bets[1].by_paytable["1"])


def test_up_cards_follow_an_edited_pay(books):
    edited = repriced("bust-bonus", "6 up, suited bust", 9)
    for index, returns in enumerate(edited.by_upcard.values(), start=1):
        assert column(books["up-card"]["Bust Bonus by up-card"], index) == figures_of(returns)


def test_whole_game_follows_an_edited_weight(books):
    game = RuleFile.parse(SMALL_GAME, "small.toml", {"multipliers.rounds.big.weight": 7}).game
    expected = best_return(GameModel(game), None, Work())
    _, rtp, edge, *_ = row_of(books["weight"]["Summary"], "Main bet, at best play")
    assert [rtp.value, edge.value] == pytest.approx([expected.rtp, expected.house_edge])


def test_a_sampled_figure_is_formatted_to_its_error():
    sheet = small_sheet()
    main = replace(sheet.main, returns=replace(sheet.main.returns, rtp_error=0.0004))
    book = open_workbook(replace(sheet, main=main))
    _, rtp, edge, *_, as_analysed = row_of(book["Summary"], "Main bet, at best play")
    assert [cell.number_format for cell in (rtp, as_analysed, edge)] == [
        "0.00%",
        "0.00%",
        "0.0000%",
    ]
