"""A mistake in a rule file is told with the file, the key and what would be right."""

import re

import pytest

from cutcard import RuleError
from cutcard.rules.files.rule_file import RuleFile

# Every key that a rule file can have, and one valid value for it.
FULL = """
format = 1
id = "mine"
name = "Mine"
code = "m"
summary = "All keys."
felt = "#112233"
decks = 6
penetration = 0.5
dealer_hits_soft_17 = true
peek = "ace"
double_returned_against_ten = true
double_on = "9-11"
double_after_split = true
max_split_hands = 2
resplit_aces = true
hit_split_aces = true
surrender = "late"
blackjack_pays = "6:5"
charlie = 5
three_card_bust_pushes = true
lobby_cards = "As Kh"
[limits]
main = { min = 100, max = 1000 }
table_max = 5000
chips = [100, 500]
[multipliers]
mix = [{ times = 2.5, weight = 1 }]
rounds.one = { cards = 1, weight = 1, times = 5, name = "One" }
[side_bets.x]
name = "X"
label = "X"
switch = "X"
per = "seat"
looks_at = "dealer-hand"
after_deal = { max_times_main_bet = 1, last_call = "Bets?" }
pushes_if_seat_busts_with = 30
limits = { min = 100, max = 1000 }
paytable = "a"
paytables.a = { decks = [6] }
[[side_bets.x.lines]]
name = "L"
pays = { a = "2:1" }
[side_bets.x.lines.when]
cards = "8 8 8"
includes = "8"
nth = { 3 = "8" }
count = { min = 3, max = 4 }
total = 24
hard_total = 24
bust = true
same_rank = true
same_suit = true
same_colour = true
straight = false
upcard = "8"
upcard_rank_matches = 1
upcard_exact_matches = 1
dealer_blackjack = false
"""
NEVER_RIGHT = ["nan", "inf", '""', "[[]]", "2020-01-02"]
SOMETIMES_RIGHT = ["true", "0", "2.5", "99999999999", '"what"', "[]", '["x"]', "{}", "{ z = 1 }"]
REMEDY = r"(.+; (use|write|give|swap|did you mean|odds run)|give odds) .+"
VALUE = r'"[^"]*"|\[[^\n]*\]|\{[^\n]*\}$|[\w.]+'
PLACES = [
    (match[1], *match.span(2))
    for match in re.finditer(rf"\b(\w+) = (?=({VALUE}))", FULL, flags=re.MULTILINE)
]


def message(source):
    with pytest.raises(RuleError) as caught:
        RuleFile.parse(source, "mine.toml")
    return str(caught.value)


def with_value(start, end, value):
    return FULL[:start] + value + FULL[end:]


def assert_helpful(text):
    assert text
    for line in text.split("\n"):
        assert re.fullmatch(rf"mine\.toml: [\w.\[\]]+: {REMEDY}", line)
        assert len(line) < 300
        assert "None" not in line


def test_the_file_that_the_others_spoil_is_valid():
    assert RuleFile.parse(FULL, "mine.toml").game.side_bets["x"].paytable == "a"


@pytest.mark.parametrize(("key", "start", "end"), PLACES, ids=[key for key, *_ in PLACES])
def test_a_wrong_value_in_any_key_is_explained(key, start, end):
    negative = "-2" if key in ("pays", "a") else "-1"  # As a line's odds, -1 is a loss.
    for value in [negative, *NEVER_RIGHT]:
        text = message(with_value(start, end, value))
        assert_helpful(text)
        assert key in text.split(": ")[1]
    complaints = []
    for value in SOMETIMES_RIGHT:
        try:
            RuleFile.parse(with_value(start, end, value), "mine.toml")
        except RuleError as error:
            complaints.append(str(error))
    assert complaints
    for text in complaints:
        assert_helpful(text)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("decks = 6\n", "deck = 6\n", "deck: unknown key; did you mean decks?"),
        ("decks = 6\n", "decks = 9\n", "decks: 9 will not do; use a whole number from 1 to 8"),
        ("decks = 6\n", 'decks = "6"\n', 'decks: "6" will not do; use a whole number'),
        ("decks = 6\n", "decks = 2\n", "side_bets.x.paytable: pay table a is for 6 decks"),
        ("format = 1", "format = 2", "format: 2 will not do; use 1, or upgrade cutcard"),
        ("= 0.5", "= 75", "penetration: 75 will not do; use a share from 0 to 1"),
        ('"ace"', "true", 'peek: true will not do; use "never", "ace" or "ace-and-ten"'),
        ("charlie = 5", "charlie = 2", "charlie: every hand has 2 cards; use 3 or more"),
        ('"6:5"', '"push"', "blackjack_pays: a blackjack wins"),
        (
            "same_suit",
            "same_suite",
            "lines[1].when.same_suite: unknown key; did you mean same_suit?",
        ),
        ('looks_at = "dealer-hand"', "", 'side_bets.x.looks_at: this key is missing; use "seat"'),
        ('"dealer-hand"', '"seat"', "side_bets.x.looks_at: after the deal the seat's cards"),
        ('"dealer-hand"', '"dealer-first-two"', "when.cards: this can never hold"),
        ('per = "seat"', 'per = "round"', "side_bets.x.per: this bet depends on a seat"),
        ('paytable = "a"', "paytable = 2", 'paytable: there is no pay table "2"; use a'),
        ('{ a = "2:1" }', '{ b = "2:1" }', 'lines[1].pays: give odds or "lose" for exactly'),
        ("min = 3, max = 4", "min = 4, max = 3", "when.count: min 4 is above max 3"),
        ("side_bets.x", "side_bets.hit", "side_bets.hit: hit is one of the table's words"),
        ("side_bets.x", 'side_bets."My Bet"', '"My Bet" will not do as an id'),
        ("main = { min = 100", "main = { min = 2000", "limits.main.max: 1000 is below the min"),
        ("= 5000", "= 500", "limits.table_max: 500 is below the largest main bet"),
        ("[100, 500]", "[500, 100]", "limits.chips: list each size once, rising: [100, 500]"),
        ("1, weight = 1", "1, weight = 0", "multipliers.rounds: no round can be drawn"),
        ("[{ times", "[{ times = 2.5, weight = 2 }, { times", "mix: a multiplier is listed twice"),
        ('"6:5"', "6:5", 'line 19, column 19): "blackjack_pays = 6:5"'),
        ('"6:5"', "“6:5”", "straight quotes"),
    ],
)
def test_a_mistake_is_told_in_full(old, new, told):
    text = message(FULL.replace(old, new))
    assert text.startswith("mine.toml: ")
    assert told in text


def test_mistakes_in_several_keys_are_told_together():
    lines = message('decks = 0\npeek = "yes"').splitlines()
    assert [line.split(": ")[1] for line in lines] == ["decks", "peek"]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("#" * 100_001, "at most 100000 characters"),
        ("a" + ".a" * 500 + " = 1", "at most 200 dots"),
        ("a = " + "[" * 20_000, "nested too deeply"),
        ("decks = " + "9" * 5000, "not valid TOML"),
        ("decks = 0x" + "f" * 4000, "a number is too long"),
        (
            "blackjack_pays = [\n" + ("{" + "a." * 150 + "a = [\n") * 90 + "]}" * 90 + "]",
            "mine.toml: ",
        ),
        ("\0\1\2", "not valid TOML"),
    ],
    ids=["long", "dotted", "nested", "digits", "hex", "nested keys", "binary"],
)
def test_a_file_that_is_no_rule_file_is_refused(source, told):
    assert told in message(source)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('{ name = "A" } # The top line.\n{ name = "B" }', "put a comma after the }"),
        ('{ name = "A",\npays = 1 },', "close every { with a } on the same line"),
        ("{ when = { bust = True } },", "write true or false"),
        ('{ name = "a = No {", pays = 3:1 },', "with text in straight quotes"),
    ],
)
def test_a_slip_in_a_list_of_lines_is_named(lines, told):
    assert told in message(f"[side_bets.mine]\nlines = [\n{lines}\n]")
