import json
import shlex

import pytest

from tests.support.processes.command import cutcard

TABLE = "floor break-the-house --players 5 --rounds-per-hour 60"
WORKED = f"{TABLE} --stake main=25 --stake break-the-house=5 --share break-the-house=0.4"


def test_the_worked_case_with_a_file_of_days_and_a_report(tmp_path):
    days, report = tmp_path / "<b>days.csv", tmp_path / "floor.html"
    days.write_text("Date,Win,Drop\n2026-03-03,900,4000\n2026-03-04,(500),6000", "utf-8")
    more = "--drop-per-day", "4,000", "--days", days, "-o", report, "--json"
    answer = json.loads(cutcard(*shlex.split(WORKED), *more).out)
    assert round(answer["win_per_hour"], 2) == 83.01
    assert answer["win_per_month"] == pytest.approx(240 * answer["win_per_hour"])
    assert answer["hold"] == pytest.approx(8 * answer["win_per_hour"] / 4000)
    assert [answer["luck"][key] for key in ("win", "rounds", "hold")] == [400, 960, 0.04]
    page = report.read_text("utf-8")
    assert all(part in page for part in ("83.01", "<svg", "&lt;b&gt;days.csv", "Luck is enough"))


def test_a_typed_edge_and_result_with_a_bet_from_the_library():
    command = "floor classic --players 1 --rounds-per-hour 100 --stake main=12.50 --edge 2%"
    more = "--stake over-13=1 --limit over-13=5 --result '(9,000)' --over '2 days'"
    out = " ".join(cutcard(*shlex.split(f"{command} {more}")).out.split())
    assert "Main bet 25.00 200.00 6,000.00" in out
    assert "a loss of 9,000.00 in 1,600 rounds" in out
    assert "Rounds that it cuts never" in out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--stake 25", "--stake takes a bet's id"),
        ("--stake break-the-house=5", "the main bet needs a stake"),
        ("--stake main=0", "must be above 0"),
        ("--stake main=nan", "is not a number"),
        ("--stake main=1.250", "could be 1250 or 1.25"),
        ("--stake main=1 --stake main=2", "twice"),
        ("--stake main=1 --stake nonsense=2", "nonsense"),
        ("--stake main=1 --share brake-the-house=1", "did you mean break-the-house?"),
        ("--stake main=1 --share break-the-house=1", "Break The House needs a stake"),
        ("--stake main=1 --stake break-the-house=1 --share break-the-house=40", "from 0 to 1"),
        ("--stake main=1 --share main=0.5", "give fewer players"),
        ("--stake main=1 --bet over-13", "needs a --stake"),
        ("--stake main=1 --stake bust-bonus=2", "cannot be more than the main bet"),
        ("--stake main=1 --set seats=4", "has 4 seats"),
        ("--stake main=1 --edge 0.5", "such as 1.5% or 0.015"),
        ("--stake main=1 --result 5", "what the result was over"),
        ("--stake main=1 --days nowhere.csv", "cannot read nowhere.csv"),
        ("--stake main=1 -o floor.pdf", "ends in .html"),
    ],
)
def test_bad_input_gets_one_clear_message(options, message):
    ran = cutcard(*shlex.split(f"{TABLE} {options}"))
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err
