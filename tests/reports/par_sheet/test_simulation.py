"""The simulation beside the figures: that it agrees with right ones, and flags wrong ones."""

from dataclasses import replace
from math import sqrt

import pytest

from cutcard.maths.work import Work
from cutcard.reports.par_sheet import result_tables, volatility
from cutcard.reports.par_sheet.page import render_page
from cutcard.reports.par_sheet.spans import result_spans, top_multiplier
from cutcard.rules.files.rule_file import RuleFile
from cutcard.simulation.ratios import Figure
from cutcard.studies.cross_check.checks import Part, Subject, check_chance
from cutcard.studies.cross_check.main_bet import BY_BASIC_STRATEGY
from cutcard.studies.cross_check.study import Calculated, cross_check
from tests.reports.par_sheet.sheets import SMALL_GAME, Page, open_workbook, row_of, sheet_of

# A deep cut card, a push and an early surrender: the figures assume that none of them matters.
GAME = """
dealer_hits_soft_17 = true
max_split_hands = 1
penetration = 0.9
surrender = "early"
[side_bets.late]
name = "Late"
looks_at = "dealer-hand"
after_deal = {}
pushes_if_seat_busts_with = 22
lines = [{ name = "Bust", pays = "2:1", when = { bust = true } }]
[side_bets.once]
name = "Once"
per = "round"
looks_at = "upcard"
lines = [{ name = "Red", pays = "1:1", when = { colour = "red" } }]
"""
ROUNDS = 1_000_000


@pytest.fixture(scope="module")
def sheet():
    return sheet_of(GAME, ["break-the-house"], ROUNDS)


def checked_by(sheet, game, rounds=ROUNDS, seed=0):
    """The sheet's figures, beside a simulation of that game."""
    rates, top = sheet.frequencies, top_multiplier(sheet.game, None)
    main = sheet.main, rates, result_spans(rates.results), top, sheet.dealer, sheet.strategy
    figures = Calculated(*main, sheet.insurance, sheet.side_bets)
    found = cross_check(game, None, figures, rounds, seed, Work())
    return replace(sheet, cross_check=found)


def test_right_figures_agree(sheet):
    assert (sheet.cross_check.disagreements, sheet.cross_check.refused) == ([], {})
    page = Page(render_page(sheet)).text
    assert "All agree" in page
    assert "disagrees" not in page


def test_so_do_those_of_each_kind_of_round_and_of_the_top_multiplier():
    game = SMALL_GAME.replace("max_split_hands = 2", "max_split_hands = 1\nseats = 1")
    sheet = sheet_of(game, rounds=ROUNDS)
    assert sheet.cross_check.disagreements == []
    assert sheet.check("main", "big", Part.KIND).error < 0.1
    paid, nets, _ = result_tables.top_award(sheet).rows
    assert (paid.name, paid.cells[2]) == ("A hand is paid ×50 or more (big)", "exact")
    assert nets.name == "A round nets +49 or more"  # Without splits, that is the same thing.
    assert paid.cells[0].value == pytest.approx(nets.check.calculated)
    assert paid.cells[0].value == pytest.approx(nets.check.simulated, rel=0.1)
    assert paid.check.simulated == pytest.approx(nets.check.simulated)
    assert [row[0] for row in Page(render_page(sheet)).rows].count("big") == 1

    other = RuleFile.parse(game.replace("times = 50", "times = 20"), "other.toml")
    flagged = checked_by(sheet, other.game, 100_000).cross_check.disagreements
    assert {Subject("main", part, "big") for part in (Part.MULTIPLIER, Part.KIND_RTP)} <= {*flagged}


def test_the_figures_of_other_rules_are_flagged_in_both_forms(sheet):
    changes = {"dealer_hits_soft_17": False, "blackjack_pays": "6:5", "decks": 8}
    other = RuleFile.parse(GAME, "other.toml", changes, ["break-the-house"]).game
    wrong = checked_by(sheet, other)
    flagged = set(wrong.cross_check.disagreements)
    assert Subject("main", Part.FIGURE, "RTP") in flagged
    assert Subject("main", Part.RESULT, "+1.5") in flagged
    assert Subject("late", Part.UPCARD, "A: RTP") in flagged
    assert Subject("once", Part.LINE, "Red") not in flagged

    page, book = Page(render_page(wrong)), open_workbook(wrong)
    assert next(row for row in page.rows if row[0] == "+1.5")[-1].strip().endswith("disagrees")
    verdicts = [row[-1] for row in book["Simulation"].values]
    assert verdicts.count("DISAGREES") == len(flagged)
    for text in (page.text, " ".join(row[0] or "" for row in book["Summary"].values)):
        assert f"disagrees with {len(flagged)}." in text
        assert "Main bet: Probability of the result +1.5." in text


# Split hands meet the lines, two of which pay as a plain result would. Table 2 ranks Pair first.
LINED = """
seats = 1
max_split_hands = 2
lines = [
    { name = "Three cards", pays = "1:1", when = { count = 3, result = "win" } },
    { name = "Split", pays = "push", when = { split = true, result = "tie" } },
    { name = "Dealer 22", pays = "push", when = { dealer = { total = 22 } } },
]
[side_bets.two]
name = "Two"
looks_at = "dealer-first-two"
after_deal = {}
paytables = { 1 = {}, 2 = {} }
lines = [
    { name = "Suited", pays = { 1 = "2:1", 2 = "1:1" }, when = { same_suit = true } },
    { name = "Pair", pays = { 1 = "1:1", 2 = "9:1" }, when = { same_rank = true } },
]
"""
COUNTED = {
    Subject("main", Part.FIGURE, "Blackjack"),
    Subject("main", Part.FIGURE, BY_BASIC_STRATEGY),
    *(Subject("main", Part.HANDS, name) for name in ("Three cards, 1 to 1", "Split, push")),
    Subject("main", Part.DEALER, "6: bust with a total of 22"),
    Subject("insurance", Part.TENS, "0"),
    Subject("two", Part.PAYTABLE, "2: RTP"),
    *(Subject("two", Part.UPCARD, name) for name in ("5: Chance", "5: Hit rate")),
    Subject("two", Part.UPCARD_LINE, "5: Pair"),
}


def test_lines_dealer_outcomes_and_other_pay_tables_agree_until_the_deck_is_changed():
    sheet = sheet_of(LINED, rounds=ROUNDS)
    assert sheet.cross_check.checks.keys() >= COUNTED
    assert sheet.cross_check.disagreements == []

    other = RuleFile.parse(LINED, "other.toml", {"decks": 2, "removed_ranks": "8 9 T J"}).game
    wrong = checked_by(sheet, other)
    assert set(wrong.cross_check.disagreements) >= COUNTED
    rows = Page(render_page(wrong)).rows
    for start in ("Blackjack", "Three cards", "No ten-value", "Errors apart", "Ordinary basic"):
        assert any(row[0].strip().startswith(start) and "disagrees" in row[-1] for row in rows)
    assert sum(row[0] == "5" and "disagrees" in row[-1] for row in rows) == 3  # Two for the dealer.


def test_a_dealer_with_both_cards_up_is_checked_by_what_they_total():
    game = LINED.replace("max_split_hands = 2", "max_split_hands = 1\ndealer_cards_face_up = true")
    sheet = sheet_of(game.partition("[side_bets")[0], ["bust-bonus"], rounds=100_000)
    assert sheet.cross_check.disagreements == []
    assert sheet.check("main", "hard 17: 17", Part.DEALER).simulated == 1
    assert sheet.check("bust-bonus", "hard 16: Hit rate", Part.UPCARD).simulated > 0.5


def test_a_seed_gives_one_answer_and_a_short_run_raises_no_false_alarm(sheet):
    one, same, other = (checked_by(sheet, sheet.game, 1000, seed).cross_check for seed in (1, 1, 2))
    assert one == same
    assert one.checks != other.checks
    assert one.disagreements == other.disagreements == []


@pytest.mark.parametrize(
    ("chance", "hits", "agrees"),
    [(1e-9, 0, True), (1e-6, 1, True), (0, 0, True), (0, 1, False), (0.02, 0, False)],
)
def test_rare_lines_are_judged_by_what_could_happen(chance, hits, agrees):
    assert check_chance(chance, 0, Figure(hits / 1000, sqrt(hits) / 1000), 1000).agrees == agrees


def test_seats_that_face_one_dealer_swing_together(sheet):
    rows = {row.name: row for row in volatility.full_table(sheet).rows}
    for name in ("Break The House", "Late", "Once", "Insurance"):  # Every seat has one result.
        alone, apart, together = (cell.value for cell in rows[name].cells[:3])
        assert [apart, together] == pytest.approx([sqrt(5) * alone, 5 * alone])
    assert rows["Late"].check.simulated == pytest.approx(rows["Late"].cells[2].value, rel=0.005)
    # Wizard of Odds, blackjack appendix 4, has 0.479 ÷ 1.303 at a table that allows splits.
    assert rows["Main bet"].cells[3].value == pytest.approx(0.37, abs=0.03)
    assert row_of(open_workbook(sheet)["Volatility"], "A full table")


def test_a_bet_that_the_simulator_refuses_stops_no_other():
    odds = '{ name = "A", pays = "999999999:1001", when = { total = 20 } }, '
    odds += '{ name = "B", pays = "100000:99991", when = { total = 19 } }'
    bet = f'[side_bets.odd]\nname = "Odd"\nlooks_at = "seat"\nlines = [{odds}]'
    sheet = sheet_of(f"max_split_hands = 1\nseats = 1\n{bet}", ["21+3"], rounds=1000)
    assert list(sheet.cross_check.refused) == ["odd"]
    assert sheet.check("21+3", "RTP")
    page = Page(render_page(sheet)).text
    assert "Odd could not be simulated" in page
    assert "A full table" not in page
