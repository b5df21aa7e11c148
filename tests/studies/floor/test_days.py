"""A file of days, as a pit keeps it, gives the same days as a clean one, or names the cell."""

import io
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from cutcard import load_game
from cutcard.rules.errors import CutcardError
from cutcard.studies.floor.days.reading import read_days
from cutcard.studies.floor.form import FloorForm

GAME = load_game("classic")
MARCH_3, MARCH_14 = date(2026, 3, 3), date(2026, 3, 14)
TWO_DAYS = [(MARCH_3, 1250.5, 480), (MARCH_14, -1250, 480)]


def read(content, **answers):
    form = FloorForm(players="5", rounds_per_hour="60", stakes={"main": "25"}, **answers)
    content = content.encode() if isinstance(content, str) else content
    return read_days("pit.csv", content, form.table(GAME), form)


def days_in(content, **answers):
    return [day[:3] for day in read(content, **answers)[0]]


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.merge_cells(row) if isinstance(row, str) else sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "loss",
    [
        *("-1250", "(1,250)", "1,250-", "−1,250.00", "-$1,250", "$-1,250", "($1,250.00)"),
        *("$ (1,250.00)", "US$ -1 250", "-1'250.00 CHF", "<1,250>", "-1.25E+03", "- 1250.-"),
    ],
)
def test_a_loss_is_read_however_it_is_written(loss):
    assert days_in(f'Date,Win\n2026-03-03,1250.50\n2026-03-14,"{loss}"') == TWO_DAYS


@pytest.mark.parametrize(
    "dates",
    [
        *("3/3/2026|14/3/2026", "03/03/26|03/14/26", "03.03.2026|14.03.2026", "46084|46095"),
        *("3-Mar-26|14-Mar-26", "March 3rd, 2026|Sat 14 Mar 2026", "20260303|2026/03/14"),
        *("2026-03-03T06:00:00Z|3/14/2026 6:00 AM", "Tue 03/03/2026|Saturday, March 14, 2026"),
    ],
)
def test_a_date_is_read_however_it_is_written(dates):
    assert days_in("Day;W/L\n{};1250.5\n{};-1250".format(*dates.split("|"))) == TWO_DAYS


@pytest.mark.parametrize(
    "headings",
    [
        "Gaming date,Win/Loss,Theo win,Hold %",
        "DAY,Net,Win %,Cumulative win",
        "Business Date,Table Win ($),Win (theo),Win per hour",
        "GamingDate,Net Win/(Loss),MTD win,Fills",
        "date,Result (EUR),Player win,Notes",
    ],
)
def test_only_the_heading_of_the_win_itself_is_taken_for_it(headings):
    assert days_in(f"{headings}\n2026-03-03,1250.5,7,8\n2026-03-14,-1250,9,10") == TWO_DAYS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_continental_file_with_titles_closed_days_and_totals(encoding):
    content = """Café Casino, pit 2;;;;
Win report;March;;;

Day;Date;Drop;Win;Hours open;Remarks
Sat;14.03.2026;4.000 €;-1.250 €;8;total power cut
Sun;15.03.2026;Closed;;;
Mon;16.03.2026;0;0;0;
Tue;17.03.2026;-;-;-;
Week 11;;4.000,00 €;-1.250,00 €;8;
Day;Date;Drop;Win;Hours open;Remarks
Tue;03.03.2026;3.000,00 €;1.250,50 €;8:00;
;18.03.2026;;;;
;Grand total;7.000,00 €;0,50 €;16;
Signed;;;A. Dealer;;
"""
    days, _ = read(content.encode(encoding))
    assert days == [(*TWO_DAYS[0], 3000), (*TWO_DAYS[1], 4000)]


def test_a_title_that_reads_like_a_heading_does_not_pick_the_separator():
    content = "Win/Loss,,\nPit 2; March,,\nDate,Win\n2026-03-03,1250.5\n2026-03-14,-1250"
    assert days_in(content) == TWO_DAYS


def test_shifts_and_tables_are_added_up_by_day():
    content = """Date,Shift,Table,Win,Hours,Rounds
2026-03-03,Day,BJ1,100,,
,Swing,BJ1,-30,,
,Day,BJ2,5,"2,5",
,Total,,75,,
2026-03-14,Day,BJ1,0,4,200
2026-03-03,Day,BJ3,1,,
"""
    assert days_in(content) == [(MARCH_3, 76, 480 + 150 + 480), (MARCH_14, 0, 200)]


def test_a_remark_or_a_row_for_all_shifts_loses_no_result():
    content = """Date,Shift,Win,Notes
2026-03-03,All,1250.5,
2026-03-13,Day,0,Closed for repairs
2026-03-14,All,-1250,
2026-03-14,Day,-1000,closed early
,Swing,-250,a total rout
"""
    assert days_in(content) == TWO_DAYS


def test_days_with_names_or_no_dates_keep_their_order():
    named = days_in("Day,Win\nMon,1\nTue,2\nMon,4")
    assert [day[:2] for day in named] == [("Mon", 1), ("Tue", 2), ("Mon", 4)]
    assert [day[1] for day in days_in("Win\n5\n-7\n5")] == [5, -7, 5]


def test_wins_and_losses_may_have_a_column_each():
    assert days_in("Date,Win,Loss\n2026-03-03,1250.5,\n2026-03-14,,1250") == TWO_DAYS


def test_the_user_settles_what_the_file_does_not():
    content = "Date,Win\n03/04/2026,1.250"
    assert days_in(content, date_order="day-first", decimal_mark="comma") == [
        (date(2026, 4, 3), 1250, 480)
    ]
    assert days_in(content, date_order="month-first", decimal_mark="point") == [
        (date(2026, 3, 4), 1.25, 480)
    ]
    with pytest.raises(CutcardError, match=r"cell A2.* not a date if the date order is month"):
        read("Date,Win\n14/03/2026,1", date_order="month-first")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("03/04/2026,5\n2026-03-14,6", 'cell A2, "03/04/2026", could be 3 April 2026 or 4 March'),
        ("14/03/2026,5\n03/15/2026,6", "cell A2.* has the day first, but cell A3"),
        ("2026-03-03,5\n31/02/2026,5", 'cell A3, "31/02/2026", is not a date'),
        ("2026-03-03,5\n1-7,6", 'cell A3, "1-7", is not a date'),
        ("2026-03-03,5\n,60", 'cell B3, "60", has no date'),
        ("2026-03-03,5\n2026-03-04,1.250", 'cell B3, "1.250", could be 1250 or 1.25'),
        ('2026-03-03,5.5\n2026-03-04,"6,5"', "cell B2.* and cell B3.* different decimal marks"),
        ("2026-03-03,$5\n2026-03-04,€6", "different currencies"),
        *[(f"2026-03-03,{win}", "cell B2.* not a number") for win in ("5k", "300 CR", "5%", "x")],
        ("2026-03-03,#REF!", "cell B2.* not a number"),
        ("2026-03-03,,8", "cell C2.* a day with no win"),
        ("2026-03-03,5,0", "cell C2.* nothing was played"),
        ("2026-03-03,5,-8", "cell C2.* cannot be below 0"),
        ("2026-03-03,1,250,8", "cell D2.* has no heading"),
        ("2026-03-03,5,80", "cell C2.* more hours than one table"),
        ("2026-03-03,closed", "no day with a result"),
        ("2026-03-03,5\n" * 10_000, "at most 10,000 rows"),
        ("," * 1_000_000, "at most 1,000,000 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_unclear_is_refused_with_its_cell(rows, message):
    with pytest.raises(CutcardError, match=rf"^pit\.csv: .*{message}"):
        read(f"Date,Win,Hours\n{rows}")


@pytest.mark.parametrize(
    ("headings", "message"),
    [
        ("Date,Win,Net", "cell B1.* and cell C1.* could each be the win"),
        ("Date,Win ($000),Other", "cell B1.* is in thousands"),
        ("Date,Takings,Other", "found no column of results"),
    ],
)
def test_unclear_headings_are_refused(headings, message):
    with pytest.raises(CutcardError, match=message):
        read(f"{headings}\n2026-03-03,5,6")


def test_a_workbook_gives_its_own_dates_times_and_numbers():
    rows = [
        ["Pit 2"],
        "A1:D1",
        ["Gaming date", "Shift", "Win", "Hours"],
        [datetime(2026, 3, 3, 6), "Day", 1.125, time(7, 30)],  # noqa: DTZ001
        [None, "Night", 4 / 3, timedelta(hours=24)],
        "A3:A4",
        ["Total", None, "=SUM(C3:C4)"],
    ]
    assert days_in(workbook(March=rows)) == [(MARCH_3, pytest.approx(1.125 + 4 / 3), 31.5 * 60)]


def test_a_formula_gives_its_stored_result_or_is_refused():
    saved = Path(__file__).parents[2] / "data/floor/formulas.xlsx"
    assert days_in(saved.read_bytes()) == TWO_DAYS
    with pytest.raises(CutcardError, match=r"cell B2.* is a formula with no result"):
        read(workbook(March=[["Date", "Win"], [MARCH_3, "=5+6"]]))


def test_sheets_are_joined_and_summaries_are_left_out():
    head = ["Date", "Win"]
    content = workbook(
        Notes=[["Kept by the pit"]],
        Months=[["Month", "Win"], ["March", 18]],
        All=[head, [MARCH_3, 11], [MARCH_14, 7]],
        BJ1=[head, [MARCH_3, 5], [MARCH_14, 7]],
        BJ2=[head, [MARCH_3, 6]],
    )
    days, notes = read(content)
    assert [day[:3] for day in days] == [(MARCH_3, 11, 960), (MARCH_14, 7, 480)]
    assert 'Passed over the sheet "All"' in notes[2]


def pit(text):
    """Rows are parted by bars, and @3 is 3 March 2026."""
    return text.replace("|", "\n").replace("@", "2026-03-0")


# Each has a win of 50 and then a loss of 70, in so many rounds a day.
READ_RIGHTLY = {
    "remarks": (480, "Date,Win,Notes|@3,50,Above average|@4,-70,Recounted total"),
    "names": (480, "Date,Dealer,Trade,Win|@3,Li Sum,Average,50|@4,Ann,high total,-70"),
    "no dates": (480, "Dealer,Drop,Win,Notes|Li Sum,1,50,|Al,2,-70,avg|,3,-20,|Average,2,-10,"),
    "date by its cells": (480, "Datum;Drop;Win|03.03.2026;1;50|14.03.2026;2;-70|Summe;3;-20"),
    "shifts": (480, "Audit Date,Shift,Win|@3,Day,20|@3,Swing,30|@4,Day,-60|@4,Swing,-10"),
    "weeks with hours": (3360, "Week ending,Win,Hours|@1,50,56|@8,-70,56"),
    "named weeks": (3360, "Week,Win,Hours|Week 1,50,56|Week 2,-70,56"),
    "a dated total": (480, "Date,Shift,Win,Drop|@3,A,20,1|@3,B,30,1|@4,A,-70,1|@9,,-20,3"),
    "spells": (120, "Date,Win,Hours|@3,20,1|@3,30,1|@4,-70,2"),
    "hands": (500, "Date,Win,Hands|@3,50,500|@4,-70,500"),
    "counts": (480, "Date,Opener,Fills,Credits,Closer,Drop|@3,900,300,20,830,400|@4,830,,,660,100"),
    "blocks": (960, "Table BJ1|Date,Win|@3,20|@4,-60||Table BJ2|Date,Win|@3,30|@4,-10"),
    "dated titles": (960, "Date: @3|Table,Win|A,20|B,30|Date: @4|Table,Win|A,-60|B,-10"),
    "tables as games": (960, "Date,Game,Win|@3,BJ-01,20|@3,BJ-02,30|@4,BJ-01,-60|@4,BJ-02,-10"),
    "a name given once": (960, "Table,Date,Win|BJ1,@3,20|,@4,-60|BJ2,@3,30|,@4,-10"),
    "sums below": (960, "Date,Table,Win|@3,A,20|@3,B,30|@3,East,50|@4,A,-60|@4,B,-10|@4,East,-70"),
    "sums above": (960, "Date,Table,Win|@3,,50|@3,A,20|@3,B,30|@4,,-70|@4,A,-60|@4,B,-10"),
    "a chance sum": (1440, "Date,Table,Win|@3,A,5|@3,B,20|@3,C,25|@4,A,-60|@4,B,-9|@4,C,-1"),
}


@pytest.mark.parametrize("layout", READ_RIGHTLY)
def test_a_pits_layout_gives_the_right_wins_and_rounds(layout):
    rounds, text = READ_RIGHTLY[layout]
    assert [day[1:] for day in days_in(pit(text))] == [(50, rounds), (-70, rounds)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Week ending,Win|@1,5", "cell A2.* more than a day"),
        ("Date,Win|@1,5|@8,6", "cell A2.* 7 days or more"),
        ("Date,Win|Jan-26,5|Feb-26,6", "cell A2.* more than a day"),
        (",Win|January,5|February,6", "cell A2.* more than a day"),
        ("Table,Win|BJ1,5|BJ2,6", "cell B2.* no date"),
        ("Win|5|6|11", "cell A4.* is the sum"),
        ("Date,Table win,Player win|@3,5,|@4,0,6", "cell C3.* may stand for a loss"),
        ("Date,Won,Out|@3,5,0|@4,,6", "cell C3.* may stand for a loss"),
        ("Date,Result,Won or lost|@3,5,Won|@4,6,Lost", "cell C3.* may stand for a loss"),
        ("Date,Win|@3,5|@3,6", "cell B2.* and cell B3.* no table or shift"),
        ("Date,Win,Hours|@3,5,8|@3,5,8", "cell B2.* and cell B3.* no table or shift"),
        ("Table 1|Date,Win|@3,5|Last year|Date,Win|@3,6", "cell B3.* and cell B6"),
        ("Date,Table,Game,Win|@3,1,Blackjack,5|@3,2,Wheel,6", "cell C2.* different games"),
        ("Date,Table,Win|@3,BJ1,5|@3,Roulette 1,6", "cell B3.* another game"),
        ("Results (in thousands)|Date,Win|@3,5", "cell A1.* thousands"),
        ("Date,Win,Notes|@3,-2,310", 'cell C2.* "-2,310" may be one amount'),
        ("Date,Win,Hours,Hands|@3,5,8,2400", "cell D2.* 300 an hour"),
        ("Date,Win,Rounds|@3,5,999999999", "100,000,000 is the most"),
        ("Date,Drop,Player win|@3,5,6", "nearest heading is cell C1.* the house's win"),
        ("Date,Opener,Fills,Credits,Closer,Drop|@3,900,0,0,,5", "cell B2.* no closer"),
    ],
)
def test_a_layout_that_could_be_misread_is_refused(text, message):
    with pytest.raises(CutcardError, match=message):
        read(pit(text))


def test_a_sheet_is_a_table_a_shift_or_a_budget_by_its_name():
    def book(one, other):
        sheets = {one: 5, other: 6}
        return workbook(**{name: [["Date", "Win"], [MARCH_3, n]] for name, n in sheets.items()})

    assert days_in(book("Table 1", "Table 2")) == [(MARCH_3, 11, 960)]
    assert days_in(book("Day", "Swing")) == [(MARCH_3, 11, 480)]
    assert days_in(book("Actual", "Budget")) == [(MARCH_3, 5, 480)]
    with pytest.raises(CutcardError, match=r'cell B2 of "Ours".* no table or shift'):
        read(book("Ours", "Theirs"))


def test_a_loss_that_is_only_red_is_refused():
    book, saved = Workbook(), io.BytesIO()
    for row in (["Date", "Win"], [MARCH_3, 5], [MARCH_14, 6]):
        book.active.append(row)
    book.active["B3"].font = Font(color="C00000")
    book.save(saved)
    with pytest.raises(CutcardError, match=r"cell B3.* is red"):
        read(saved.getvalue())


def test_the_notes_count_the_tables_and_list_what_was_passed_over():
    _, notes = read(pit("Date,Table,Win|@3,A,5|@3,B,6|@3,Total,11|@4,A,closed|@5,A,1"))
    assert "Counted 1 to 2 tables a day" in notes[0]
    assert "Passed over rows 4 and 5" in notes[1]
