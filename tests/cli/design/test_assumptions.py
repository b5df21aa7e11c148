"""Every command says what its figures assume, and one bet or one long game holds up no other."""

import json

import pytest
from openpyxl import load_workbook

from cutcard import load_game
from cutcard.cli import workers
from cutcard.notebook import Design
from cutcard.rules.cards import DECK
from tests.support.processes.command import cutcard

GAME = """
assumptions = "The decks are a guess."
charlie = 4
max_split_hands = 1
penetration = 0
side_bets = ["royal-match"]
[multipliers]
assumptions = "The weights are a hunch."
mix = [{ times = 2, weight = 3 }, { times = 10, weight = 1 }]
rounds.one = { cards = 1, weight = 1 }
"""
DECKS, WEIGHTS, POOR = "The decks are a guess.", "The weights are a hunch.", "×2 adds nothing"
LINES = ",".join(f'{{name="{card}", pays=7, when={{includes="{card}"}}}}' for card in DECK)
INTRICATE = f"""
max_split_hands = 1
side_bets.hard = {{ name = "Hard", looks_at = "dealer-hand", lines = [{LINES}] }}
"""


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "mine.toml").write_text(GAME, "utf-8")
    (tmp_path / "hard.toml").write_text(INTRICATE, "utf-8")


def said(command):
    ran = cutcard(*command.split())
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


def cells(path):
    return " ".join(str(cell) for row in load_workbook(path)["Summary"].values for cell in row)


@pytest.mark.parametrize(
    ("command", "rests_on_weights"),
    [
        ("games mine.toml", True),
        ("analyse mine.toml", True),
        ("strategy mine.toml", True),
        ("simulate mine.toml --rounds 2000", True),
        ("analyse mine.toml --only royal-match", False),
        ("advise mine.toml --hand 8s,8d --up Th", False),
        ("fit mine.toml --bet royal-match --edge 6", False),
        ("countability mine.toml royal-match --rounds 1000 --penetration 0", False),
    ],
)
def test_a_command_says_what_its_figures_assume(command, rests_on_weights):
    answer = json.loads(said(f"{command} --json"))
    listed = (answer[0] if isinstance(answer, list) else answer)["assumptions"]
    for text in (said(command), " ".join(listed)):
        assert DECKS in text
        assert (WEIGHTS in text, POOR in text) == (rests_on_weights, rests_on_weights)


def test_so_does_every_report_and_the_notebook(tmp_path):
    for name in ("sheet.html", "sheet.xlsx"):
        said(f"par-sheet mine.toml -o {name} --rounds 0")
    said("simulate mine.toml --rounds 2000 --report run.html")
    sheet, run = ((tmp_path / name).read_text("utf-8") for name in ("sheet.html", "run.html"))
    design = Design.load("mine.toml")
    for text in (sheet, run, cells("sheet.xlsx"), " ".join(design.main_bet().assumptions)):
        assert all(sentence in text for sentence in (DECKS, WEIGHTS, POOR))
    assert design.side_bet("royal-match").assumptions == (DECKS,)
    for text in (sheet, cells("sheet.xlsx"), said("analyse mine.toml"), said("strategy mine.toml")):
        assert "the two do not add up to 100%" in text


def test_a_fit_replaces_what_is_said_of_the_weights():
    target = round(100 * json.loads(said("analyse mine.toml --json"))["main"]["rtp"]) + 1
    fitted = f"fitted by cutcard to a return of {target}%"
    assert fitted in said(f"fit mine.toml --rtp {target} -o new.toml")
    game = load_game("new.toml")
    assert (fitted in game.multipliers.assumptions, game.assumptions) == (True, DECKS)


def test_a_kind_of_round_is_named_as_one_and_its_reveals_are_counted_suits_aside():
    five = "--set multipliers.rounds.one.cards=5 --set multipliers.rounds.one.times=3"
    printed = said(f"analyse mine.toml --only main --set charlie=3 {five}")
    assert 'The kind of round named "one" has 1,993 reveals, suits aside,' in printed


def test_long_work_is_estimated_first_and_saved_where_it_can_be(tmp_path, monkeypatch):
    assert cutcard("analyse", "mine.toml").err.replace("Compiling; this happens once.\n", "") == ""
    assert not (tmp_path / "cache" / "cutcard" / "exact").exists()
    monkeypatch.setattr(workers, "least_seconds", lambda *_: 6 * 3600)
    ran = cutcard("analyse", "mine.toml", "--workers", 2)
    assert "3 hours on 2 cores, or longer if they need a large sample. The work is saved" in ran.err
    assert any((tmp_path / "cache" / "cutcard" / "exact").iterdir())
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "mine.toml"))
    unsaved = cutcard("analyse", "mine.toml")
    assert (unsaved.out, "cannot be saved" in unsaved.err) == (ran.out, True)


@pytest.mark.slow
def test_a_bet_that_cannot_be_analysed_fails_no_other(tmp_path):
    why = "Hard could not be analysed"
    found = json.loads(said("analyse hard.toml --bet royal-match --json"))
    assert (found["main"]["rtp"] > 0.9, list(found["side_bets"])) == (True, ["royal-match"])
    assert found["unanalysed"]["hard"].startswith(why)
    assert cutcard("analyse", "hard.toml", "--only", "hard").status == 1
    for name in ("sheet.html", "sheet.xlsx"):
        assert why in said(f"par-sheet hard.toml --bet royal-match -o {name} --rounds 0")
    page = (tmp_path / "sheet.html").read_text("utf-8")
    assert all(why in text for text in (page, cells("sheet.xlsx")))
    assert "Upper bound: As" in page
