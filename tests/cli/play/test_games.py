import json

import pytest

from cutcard.rules.files.rule_file import SHIPPED, rule_files_in
from tests.support.processes.command import cutcard, cutcard_process

ORIGINALS = ["quantum", "break-the-house", "bust-bonus"]
GAMES = [*ORIGINALS, "spanish-21", "free-bet", "double-exposure", "european", "classic"]
GAMES += ["break-the-house-2d"]


def test_the_shipped_games_are_listed_for_a_person():
    ran = cutcard("games")
    assert (ran.status, ran.err) == (0, "")
    assert [line.split()[0] for line in ran.out.splitlines()] == ["id", *GAMES]


def test_the_shipped_games_are_listed_for_a_program():
    games = {game["id"]: game for game in json.loads(cutcard("games", "--json").out)}
    assert list(games) == GAMES
    quantum = games["quantum"]
    assert quantum["table"]["peek"] == "never"
    assert quantum["side_bets"]["21+3"]["lines"][-1] == {"name": "Flush", "pays": "5 to 1"}
    assert quantum["limits"]["bets"]["main"] == {"min": 100, "max": 50_000, "step": 2}


def test_every_shipped_file_has_its_place_in_the_list():
    assert sorted(GAMES) == [path.stem for path in rule_files_in(SHIPPED)]


def test_the_main_bets_lines_are_listed_for_a_program():
    (game,) = json.loads(cutcard("games", "spanish-21", "--json").out)
    assert game["lines"][-2] == {
        "name": "Five-card 21",
        "pays": "3 to 2",
        "when": "a five-card 21, not doubled",
        "at_once": True,
    }


def test_one_game_is_described_in_words():
    out = cutcard("games", "quantum").out
    for said in ("does not peek", "Quantum Ultra", "1 in 10,000", "Perfect Pair", "25 to 1"):
        assert said in out


def test_set_changes_the_description():
    paytable = "side_bets.break-the-house.paytable=4"
    out = cutcard("games", "break-the-house", "--set", "decks=8", "--set", paytable).out
    for said in ("8 decks", "pay table 4", "100 to 1"):
        assert said in out


@pytest.mark.parametrize("game", GAMES)
def test_a_file_printed_by_toml_is_the_same_game(tmp_path, game):
    copy = tmp_path / f"{game}.toml"
    copy.write_text(cutcard("games", game, "--toml").out, "utf-8")
    assert json.loads(cutcard("games", copy, "--json").out) == json.loads(
        cutcard("games", game, "--json").out
    )


def test_a_name_is_never_read_as_markup():
    assert "[/bold] :smile:" in cutcard("games", "classic", "--set", "name=[/bold] :smile:").out


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("quantom", "did you mean quantum?"),
        ("classic --set decks=9 --json", "classic.toml: decks: 9 will not do"),
        ("classic --set d\udce9cks=9", "unknown key"),
        ("--toml", "cutcard games GAME --toml"),
        ("classic --toml --set decks=2", "as it stands"),
    ],
    ids=ascii,
)
def test_bad_input_is_one_message_on_stderr(arguments, told):
    ran = cutcard("games", *arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert told in ran.err


def test_the_real_command_gives_no_traceback():
    ran = cutcard_process("games", "missing.toml")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert ran.err.startswith("cutcard: missing.toml: cannot read")


def test_a_terminal_that_shows_only_ascii_is_served():
    ran = cutcard_process("games", "quantum", PYTHONIOENCODING="ascii")
    assert (ran.status, ran.err) == (0, "")
    assert "Quantum Ultra" in ran.out
