from hashlib import sha256

import pytest
from openpyxl import load_workbook

from cutcard.rules.errors import CutcardError
from cutcard.rules.files.rule_file import RuleFile
from tests.support.processes.command import cutcard

FEW = "--rounds", "2k", "--seed", "7"


@pytest.fixture
def failing_analysis(monkeypatch):
    def fail(*_):
        raise CutcardError("the analysis ran")

    monkeypatch.setattr("cutcard.maths.main_bet.analysis.analyse_main_bet", fail)


def test_page_names_the_file_its_hashes_and_its_overrides(tmp_path):
    rules, output = tmp_path / "mine.toml", tmp_path / "sheet.HTM"
    rules.write_bytes(b"\xef\xbb\xbfmax_split_hands = 1\r\n")
    output.write_text("an earlier sheet")
    ran = cutcard("par-sheet", rules, "-o", output, "--set", "decks=8", "--bet", "21+3", *FEW)
    page = output.read_text("utf-8")
    assert ran.status == 0
    assert sha256(rules.read_bytes()).hexdigest() in page
    assert RuleFile.read(rules, {"decks": "8"}, ["21+3"]).version in page
    assert "--set decks=8 --bet 21+3" in page
    assert "A simulation of 2,000 rounds, from seed 7" in page
    assert "96.29" in page  # 21+3 with eight decks.
    assert set(tmp_path.iterdir()) == {rules, output}


def test_workbook_for_one_reveal_says_that_it_is_not_the_whole_game(tmp_path):
    output = tmp_path / "sheet.xlsx"
    assert cutcard("par-sheet", "quantum", "-o", output, "--reveal", "As:1000", *FEW).status == 0
    texts = [row[0] or "" for row in load_workbook(output)["Summary"].values]
    assert any("for the reveal As:1000 only" in text for text in texts)


@pytest.mark.usefixtures("failing_analysis")
@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("sheet.pdf", "ends in .html, .htm or .xlsx"),
        ("sheet", "ends in .html, .htm or .xlsx"),
        ("missing/sheet.html", "No such file or directory"),
        ("folder.xlsx", "not a regular file"),
        ("x" * 300 + ".html", "too long"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(tmp_path, name, why):
    (tmp_path / "folder.xlsx").mkdir()
    ran = cutcard("par-sheet", "quantum", "-o", tmp_path / name)
    assert ran.status == 1
    assert why in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["folder.xlsx"]


@pytest.mark.usefixtures("failing_analysis")
@pytest.mark.parametrize(
    ("option", "why"),
    [
        ("--rounds=999", "from 1,000 to"),
        ("--rounds=1e12", "will not do"),
        ("--seed=-1", "or equal to 0"),
    ],
)
def test_a_bad_length_or_seed_is_refused_before_the_work(tmp_path, option, why):
    ran = cutcard("par-sheet", "classic", "-o", tmp_path / "sheet.html", option)
    assert ran.status
    assert why in ran.err


@pytest.mark.usefixtures("failing_analysis")
def test_a_failed_run_leaves_an_earlier_sheet_alone(tmp_path):
    output = tmp_path / "sheet.html"
    output.write_text("an earlier sheet")
    assert "the analysis ran" in cutcard("par-sheet", "classic", "-o", output).err
    assert output.read_text() == "an earlier sheet"
    assert list(tmp_path.iterdir()) == [output]
