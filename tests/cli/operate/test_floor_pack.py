import docx
import pytest

from cutcard.rules.files.rule_file import RuleFile
from tests.support.processes.command import cutcard


def test_a_page_is_for_the_rules_as_changed(tmp_path):
    rules, output = tmp_path / "mine.toml", tmp_path / "pack.HTM"
    rules.write_text("max_split_hands = 1")
    ran = cutcard("floor-pack", rules, "-o", output, "--set", "decks=8", "--bet", "21+3")
    page = output.read_text("utf-8")
    assert ran.status == 0
    assert RuleFile.read(rules, {"decks": "8"}, ["21+3"]).version in page
    assert "mine.toml --set decks=8 --bet 21+3" in page
    assert "3.7039%" in page  # 21+3 with eight decks.


def test_a_word_file_and_the_terminal_warn_of_a_game_that_the_player_beats(tmp_path):
    output = tmp_path / "pack.docx"
    changes = ["--set", "max_split_hands=1", "--set", "blackjack_pays=3:1"]
    ran = cutcard("floor-pack", "classic", "-o", output, *changes)
    (warning,) = (p.text for p in docx.Document(output).paragraphs if p.style.name == "Warning")
    assert warning.startswith("The main bet favours the player")
    assert warning in " ".join((ran.out + ran.err).split())


@pytest.mark.parametrize(
    ("name", "why"),
    [("pack.pdf", "ends in .html, .htm or .docx"), ("missing/pack.docx", "No such file")],
)
def test_a_bad_output_is_refused_before_the_work(tmp_path, monkeypatch, name, why):
    monkeypatch.delattr("cutcard.maths.main_bet.analysis.analyse_main_bet")
    ran = cutcard("floor-pack", "quantum", "-o", tmp_path / name)
    assert (ran.status, list(tmp_path.iterdir())) == (1, [])
    assert why in ran.err
