import tomllib

import pytest

from cutcard import RuleError, load_game
from cutcard.rules.files import library
from cutcard.rules.files.library import library_bet, library_bets, with_bet
from cutcard.rules.files.rule_file import SHIPPED, RuleFile

OWN = """\
# Above my bet.
[side_bets.mine]
name = "Mine"  # Beside my bet.
looks_at = "seat"
lines = [{ name = "Pair", pays = 11, when = { same_rank = true } }]
"""
NAMING = [
    'side_bets = ["buster", "21+3"]',
    'side_bets = "Buster, hot-3"\n[limits]\ntable_max = 99_000',
    f"[side_bets.buster]\r\n\r\n{OWN}",
    f'{OWN}[side_bets."21+3"]\npays = {{ flush = "6:1" }}\n# Of limits.\n[limits]\nchips = [100]',
    '[side_bets.mine]\nfrom = "hot-3"\nname = "Très \\"hot\\" \\u001b\\u007f"',
    "[side_bets.buster.limits]\nmin = 200\nmax = 400\n[side_bets.hot-3.pays]\n777 = 90",
    "side_bets.buster.limits = { min = 200, max = 400 }\ndecks = 2",
    "side_bets = { break-the-house = { paytable = 3 } }\ndecks = 2",
    "[side_bets]\nbuster = {}\n[limits]\nchips = [100]\n[side_bets.over-13]",
]


def odds_of(game, bet):
    return {line.name: str(odds) for line, odds in game.side_bets[bet].prizes}


def parsed(source):
    return RuleFile.parse(source, "mine.toml")


@pytest.mark.parametrize("source", NAMING)
def test_what_is_stored_of_a_named_bet_needs_no_library(source, monkeypatch):
    named = parsed(source)
    monkeypatch.setattr(library, "_everything", list)
    stored = parsed(named.source)
    assert stored == named
    assert list(stored.game.side_bets) == list(named.game.side_bets)


def test_a_file_that_names_its_bets_keeps_the_version_that_it_was_released_with():
    released = "8da0b4f8 71a9bdd1 0ca23b98 6683e903 a7a3065d 82320fe2 ed398ba9 f5b23608 a1329617"
    assert [parsed(source).version[:8] for source in NAMING] == released.split()


def test_writing_a_bet_out_keeps_the_comments_around_it():
    source = parsed(NAMING[3]).source
    assert all(words in source for words in ("Above my bet", "Beside my bet", "Of limits"))


@pytest.mark.parametrize("bet", library_bets().values(), ids=lambda bet: bet.id)
def test_a_bet_is_the_same_by_name_by_its_block_and_written_into_a_file(bet):
    by_name = parsed(f'side_bets = ["{bet.id}"]').game
    assert parsed(bet.toml).game == by_name == parsed(with_bet("decks = 6", bet.id)).game
    assert bet.name == by_name.side_bets[bet.id].name


def test_a_bet_is_written_into_a_file_once_and_after_its_own():
    classic = (SHIPPED / "classic.toml").read_text("utf-8")
    assert with_bet(classic, "buster") == f"{classic}\n{library_bet('buster').toml}"
    assert with_bet(OWN, "mine") == OWN
    listed = with_bet('side_bets = ["hot-3"]', "buster")
    assert list(tomllib.loads(listed)["side_bets"]) == ["hot-3", "buster"]


def test_a_file_changes_the_odds_and_limits_of_a_named_bet_for_itself_alone():
    changes = 'pays = { "royal  MATCH" = "31 for 1" }\nlimits = { min = 200, max = 400 }'
    game = parsed(f"[side_bets.royal-match]\n{changes}").game
    assert odds_of(game, "royal-match") == {"Royal match": "30 to 1", "Suited": "5 to 2"}
    assert game.side_bets["royal-match"].limits.max == 400
    game = load_game("classic", {"side_bets": "royal-match"})
    assert odds_of(game, "royal-match")["Royal match"] == "25 to 1"


def test_set_changes_the_odds_of_a_games_own_bet():
    game = load_game("quantum", {"side_bets.21+3.pays.Flush": "6:1"})
    assert odds_of(game, "21+3")["Flush"] == "6 to 1"


@pytest.mark.parametrize(("decks", "table"), [(1, "3"), (2, "2"), (4, "1"), (6, "1"), (8, "1")])
def test_a_bet_that_picks_no_pay_table_gets_one_for_the_decks(decks, table):
    game = load_game("classic", {"decks": decks, "side_bets": ["match-the-dealer"]})
    assert game.side_bets["match-the-dealer"].paytable == table


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('side_bets = ["bustr"]', 'side_bets.bustr: there is no side bet "bustr"; did you mean bu'),
        ('[side_bets.x]\nfrom = "nope"', 'side_bets.x.from: there is no side bet "nope"; use bust'),
        ("[side_bets.hot-3]\npays = 3", "side_bets.hot-3.pays: 3 will not do; use odds by line"),
        ("[side_bets.hot-3]\npays.x = 3", 'pays.x: this bet has no such line; use "777", "Suit'),
        ('[side_bets.hot-3]\npays.21 = "lots"', 'side_bets.hot-3.pays.21: "lots" is not odds'),
        ("[side_bets.hot-3]\nlimit = 3", "side_bets.hot-3.limit: unknown key; did you mean limits"),
        ("side_bets = [3]", "side_bets: a list will not do; use up to 12 tables"),
    ],
)
def test_a_mistake_in_a_named_bet_is_blamed_on_the_key_that_was_written(source, message):
    with pytest.raises(RuleError) as refused:
        parsed(source)
    assert message in str(refused.value)
