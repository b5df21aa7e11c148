"""`paytable`, and `fit` for a side bet, as their users call them."""

import io
import json
import sys

import pytest

from tests.support.maths.paytables import BREAK_THE_HOUSE, ONE, TWO, rows
from tests.support.processes.command import cutcard

COMPARE = ("paytable", "break-the-house", "break-the-house")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "published.md").write_text(BREAK_THE_HOUSE)
    return tmp_path


def answer(*arguments):
    ran = cutcard(*arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def analysed(game, bet):
    return answer("analyse", game, "--only", bet)["side_bets"][bet]


def test_each_table_is_priced_on_the_decks_that_it_is_meant_for():
    games = ("break-the-house", "break-the-house-2d")
    known = [t["ev"] for g in games for t in analysed(g, "break-the-house")["by_paytable"].values()]
    tables = answer(*COMPARE, "published.md")["tables"]
    assert [table["ev"] for table in tables] == pytest.approx(known, abs=1e-12)
    assert [table["decks"] for table in tables] == [6] * 4 + [2] * 3


def test_a_library_bet_from_stdin_and_the_warning(monkeypatch):
    pasted = b"Hand,Usual,\x1b[2J\x07[red]Rich\nRoyal match,25,10\nSuited,5/2,3\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pasted)))
    out = cutcard("paytable", "classic", "royal-match", "-").out
    assert "6.6658%" in out  # Both are published figures.
    assert "Warning, table 2: Royal Match favours the player: it returns 101.11%." in out
    assert "[red]Rich" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_the_best_paying_line_wins_in_the_written_file_too(folder):
    (folder / "odd.csv").write_text(rows("{},{},{}", ONE, "20 50 30 push 6 1.5"))
    table = answer(*COMPARE, "odd.csv", "--choose", 2, "-o", "new.toml")["tables"][1]
    never_paid = [line["name"] for line in table["lines"] if not line["probability"]]
    assert never_paid == ["Suited 888", "Unsuited 789"]
    bet = analysed("new.toml", "break-the-house")
    assert bet["lines"] == table["lines"]
    assert " ".join(line["pays"].split()[0] for line in bet["by_paytable"]["2"]["lines"]) == TWO
    assert "# Only the best line pays." in (folder / "new.toml").read_text()


def test_a_line_that_all_tables_share_changes_in_one(folder):
    (folder / "mine.toml").write_text(
        '[side_bets.pair]\nname = "Pair"\nlooks_at = "seat"\npaytables = { 1 = {}, "a+" = {} }\n'
        'lines = [{ name = "Pair", pays = 11, when = { same_rank = true } }]\n'
    )
    (folder / "pair.txt").write_text("pair 12 to 1")
    answer("paytable", "mine.toml", "pair", "pair.txt", "-o", "mine.toml")
    tables = analysed("mine.toml", "pair")["by_paytable"]
    assert [table["lines"][0]["pays"] for table in tables.values()] == ["12 to 1", "11 to 1"]


@pytest.mark.parametrize("target", ["--edge 6,0%", "--edge 0.06", "--rtp 94"])
def test_fit_writes_a_rule_file_with_that_edge(target):
    sets = ("--set", "decks=8", "--set", "side_bets.hot-3.label=Hot")
    found = answer(
        "fit", "classic", "--bet", "hot-3", *target.split(), *sets, "--count", 2, "-o", "new.toml"
    )
    assert (found["target_edge"], found["on_target"], len(found["tables"])) == (0.06, True, 2)
    assert analysed("new.toml", "hot-3")["ev"] == found["tables"][0]["ev"]
    assert found["tables"][0]["house_edge"] == pytest.approx(0.06, abs=0.001)


def test_fit_says_when_no_round_table_hits_and_writes_nothing_unasked(folder):
    out = cutcard("fit", "classic", "--bet", "over-13", "--edge", 3).out
    assert "No table of round odds is within 0.1 points" in out
    assert "The nearest is 6.55%" in out
    assert not list(folder.glob("*.toml"))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("paytable classic royal published.md", "no side bet"),
        ("paytable classic royal-match missing.csv", "cannot read missing.csv"),
        (f"{' '.join(COMPARE)} published.md -o new.toml", "use --choose with 1 for"),
        (f"{' '.join(COMPARE)} published.md -o new.toml --choose 5", "is for 2 decks"),
        (f"{' '.join(COMPARE)} published.md --choose 1", "name the file with --output"),
        ("fit classic --edge 6", "name the bet with --bet"),
        ("fit classic --bet hot-3 --edge 6 --top-prize big", 'the top prize: "big" is not odds'),
        ("fit classic --bet hot-3", "give one target"),
        ("fit classic --bet hot-3 --edge six", "takes a percentage"),
        ("fit classic --bet hot-3 --edge 90 -o new.toml", "out of reach"),
    ],
)
def test_bad_input(command, why, folder):
    ran = cutcard(*command.split())
    assert (ran.status, ran.out, (folder / "new.toml").exists()) == (1, "", False)
    assert why in ran.err
