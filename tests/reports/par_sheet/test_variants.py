"""Par sheets of games with lines, free stakes and two face-up cards."""

import pytest

from cutcard import load_game
from cutcard.maths.model import GameModel
from cutcard.reports.par_sheet.dealer import dealer_table
from cutcard.reports.par_sheet.page import render_page
from tests.reports.par_sheet.sheets import Page, open_workbook, row_of, sheet_of

GAME = """
dealer_cards_face_up = true
max_split_hands = 2
rescue = true
lines = [
    { name = "=1+1<script>", pays = "9:1", when = { cards = "7 7 7" }, at_once = true },
    { name = "Dealer 22", pays = "push", when = { dealer = { total = 22 } } },
]
"""


@pytest.fixture(scope="module")
def sheet():
    return sheet_of(GAME)


def test_both_forms_have_every_line_dealer_hand_and_chart(sheet):
    page, book = Page(render_page(sheet)), open_workbook(sheet)
    assert "script" not in page.tags
    lines = sheet.frequencies.lines
    for (name, odds), rate in zip(lines.keys, lines.rates, strict=True):
        assert [str(odds), f"{rate:.8f}"] in [row[1:3] for row in page.rows]
        assert row_of(book["Main bet"], name)[0].data_type == "s"
    # A hard 16 makes 22 with a 6, and a ten and a 6 holds one of the 24 already.
    ten_six, others = 2 * 96 * 24, 2 * 24 * 24 + 24 * 23
    sixes = 24 - ten_six / (ten_six + others)
    assert row_of(book["Dealer"], "hard 16")[6].value == pytest.approx(sixes / 310)
    titles = [table.title for table in sheet.chart.tables()]
    assert titles[-1] == "After a double, against the dealer's soft total"
    for table in sheet.chart.tables():
        assert row_of(book["Strategy"], table.title)[1].value == table.columns[0]
        assert all([row.hand, *row.plays] in page.rows for row in table.rows)


@pytest.mark.parametrize(
    ("id", "busts"),
    [
        ("european", ["bust"]),
        ("quantum", ["bust with 3 cards", "other bust"]),
        ("free-bet", ["bust with a total of 22", "other bust"]),
    ],
)
def test_the_dealers_outcomes_are_those_that_the_lines_tell_apart(id, busts):
    for outcomes in dealer_table(GameModel(load_game(id))).values():
        assert list(outcomes) == ["17", "18", "19", "20", "21", *busts, "blackjack"]
        assert sum(outcomes.values()) == pytest.approx(1)


def test_a_dealer_who_stands_pat_has_no_chance_of_anything_else():
    table = dealer_table(GameModel(load_game("double-exposure")))
    for total in range(17, 21):
        assert [name for name, chance in table[f"hard {total}"].items() if chance] == [str(total)]


def test_a_game_with_no_decisions_says_so_in_place_of_a_chart():
    sheet = sheet_of('lines = [{ name = "All", pays = "push", when = {}, at_once = true }]')
    note = "Every hand ends by itself, so there is nothing to decide."
    assert note.encode() in render_page(sheet)
    assert row_of(open_workbook(sheet)["Strategy"], note)
