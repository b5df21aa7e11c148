"""Finding a rule file, reading it however it was saved, and its version."""

import re
from pathlib import Path

import pytest

from cutcard import RuleError, load_game
from cutcard.rules.files.rule_file import RuleFile, rule_files_in
from cutcard.rules.main_bet.lines import LineCondition, WrittenLine
from cutcard.rules.summary import TABLE_KEYS

SOURCE = 'name = "Café ×2"\ndecks = 2\n'


def version(source, **overrides):
    return RuleFile.parse(source, "mine.toml", overrides).version


def test_the_version_ignores_comments_spacing_and_line_endings():
    assert version('# Ours.\r\nname="Café ×2"\r\n\r\n  decks = 2  # Two.') == version(SOURCE)


def test_the_version_follows_every_change_of_rule():
    assert version(SOURCE.replace("= 2", "= 4")) == version(SOURCE, decks="4") != version(SOURCE)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "mine.toml"
    path.write_text(SOURCE, encoding, newline=newline)
    file = RuleFile.read(path)
    assert (file.game.name, file.version) == ("Café ×2", version(SOURCE))


@pytest.mark.parametrize(
    ("file", "id"), [("My Café (2).TOML", "my-cafe-2"), ("二十一.toml", "game")]
)
def test_the_files_name_gives_the_game_an_id(file, id):
    assert RuleFile.parse("decks = 6", file).game.id == id


def test_a_shipped_id_may_be_typed_in_any_case():
    assert load_game(" Quantum ").code == "qbjp"


@pytest.mark.parametrize("name", ["mine", "my game.toml", "my\u00a0game.toml", "my\u3000game.toml"])
def test_a_rule_file_is_found_by_its_path(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(SOURCE, "utf-8")
    assert load_game(name).decks == 2


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("quantom", "did you mean quantum?"),
        ("", "use break-the-house, "),
        ("a\0.toml", "there is no game"),
        ("\ud800.toml", "there is no game"),
        ("x" * 5000, "there is no game"),
        ("missing.toml", "missing.toml: cannot read the rule file"),
        (".", "cannot read the rule file"),
    ],
    ids=["typo", "empty", "nul", "surrogate", "long", "missing", "directory"],
)
def test_a_game_that_cannot_be_found_is_explained(game, told):
    with pytest.raises(RuleError) as caught:
        load_game(game)
    assert told in str(caught.value)


def test_a_directory_is_listed_without_hidden_or_other_files(tmp_path):
    for name in ("b.toml", "a.TOML", "._b.toml", "b.toml~", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in rule_files_in(tmp_path)] == ["a.TOML", "b.toml"]


def test_a_file_with_no_keys_is_not_taken_for_a_game():
    with pytest.raises(RuleError, match=r"mine\.toml: the file has no keys"):
        RuleFile.parse("# decks = 6\n", "mine.toml")


DOCS = Path(__file__).parents[3] / "docs"
MAIN_BET = (DOCS / "main-bet.md").read_text("utf-8")
MANUAL = MAIN_BET + (DOCS / "rule-files.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_each_example_in_the_manual_is_a_game(example):
    assert RuleFile.parse(example, "example.toml").game.id == "example"


def test_each_condition_and_line_in_the_manuals_tables_is_taken():
    conditions = re.findall(r"`(\w+_when = .*?)`", MAIN_BET)
    lines = re.findall(r'\| `(\{.*\})` \| `(".*?")` \|', MAIN_BET)
    assert min(len(conditions), len(lines)) >= 10
    for when, pays in lines:
        RuleFile.parse(f'lines = [{{ name = "A", when = {when}, pays = {pays} }}]', "x")
    for condition in conditions:
        RuleFile.parse(condition, "x")


def test_the_manual_has_a_row_for_every_key_and_test_of_the_main_bet():
    rows = " ".join(re.findall(r"^\| (`.*?) \|", MAIN_BET, re.MULTILINE))
    keys = TABLE_KEYS - {"lines"} | {*WrittenLine.model_fields, *LineCondition.model_fields}
    assert keys - set(re.findall(r"`(\w+)`", rows)) == set()
