"""A main bet with no clear meaning, or none that can be solved, is refused as it is read."""

import pytest

from cutcard import RuleError
from cutcard.rules.files.rule_file import RuleFile

FACE_UP = "dealer_cards_face_up = true\n"
MULTIPLIERS = "multipliers.rounds.all = { cards = 5, times = 2, weight = 1 }\n"
BET = 'name = "B"\nlooks_at = "seat"\nlines = [{ name = "L", pays = 1, when = {} }]'


def lines(*whens, more=""):
    each = (f'{{ name = "L{n}", pays = 2, when = {w}{more} }}' for n, w in enumerate(whens))
    return f"lines = [{', '.join(each)}]\n"


def line(when, more=""):
    return lines(f"{{ {when} }}", more=more)


AT_ONCE = ", at_once = true"
# The file, the key that is blamed, and some words of the message.
REFUSED = [
    ('removed_ranks = "tens"', "removed_ranks", 'use ranks with spaces between, such as "T"'),
    ('removed_ranks = "Ts"', "removed_ranks", '"Ts" will not do'),
    ('decks = 1\nremoved_ranks = "7 8 9 T J Q K"', "removed_ranks", "too few cards to finish"),
    (MULTIPLIERS + 'removed_ranks = "A 2 3 4 5 6 7 8 9 T J Q"', "removed_ranks", "multiplier"),
    ('double_on = "11-8"', "double_on", "a rising range of them from 4 to 20"),
    ("double_on = 21", "double_on", "21 will not do"),
    ("max_doubles = 4", "max_doubles", "a whole number from 1 to 3"),
    ('surrender = "early_ten"', "surrender", '"early" or "early-ten"'),
    ('blackjack_takes = "obo"', "blackjack_takes", '"all", "original" or "one-a-hand"'),
    ('insurance_pays = "push"', "insurance_pays", "use winning odds"),
    (FACE_UP + 'peek = "ace"', "peek", "nothing to peek at"),
    (FACE_UP + "insurance_pays = 2", "insurance_pays", "nothing to insure against"),
    (FACE_UP + 'surrender = "early"', "surrender", "ends the round before any decision"),
    (FACE_UP + 'double_when = { upcard = "6" }', "double_when.upcard", "neither is the up-card"),
    ("double_when = true", "double_when", "use tests such as"),
    ('double_when = "never"', "double_when", 'to turn a move off, use double_on = "none"'),
    ("free_double_when = true", "free_double_when", '{} for always, or "never"'),
    ("double_when = { total = 22 }", "double_when.total", "a hand that busts has lost"),
    ("double_when = { count = 1 }", "double_when.count", "two cards or more"),
    ('double_when = { result = "tie" }', "double_when.result", "unknown key"),
    ("double_when = { doubled = true }", "double_when.doubled", "max_doubles"),
    (
        "surrender_when = { any_of = [{}, { doubled = true }] }",
        "surrender_when.any_of[2].doubled",
        "not yet doubled",
    ),
    ('split_when = { upcard = "Ts" }', "split_when.upcard", "the up-card's value"),
    ("split_when = { same_suit = true }", "split_when", "use max_split_hands = 2"),
    ('free_split_when = { includes = "K" }', "free_split_when", "use max_split_hands = 2"),
    (line('cards = "A"'), "lines[1].when.cards", "two cards or more"),
    (line("bust = true"), "lines[1].when.bust", "dealer = { bust = true }"),
    (line("dealer_total = 22"), "lines[1].when.dealer_total", "dealer = { total = 22 }"),
    (line("tie = true"), "lines[1].when.tie", 'result = "tie"'),
    (line("dealer = { total = 16 }"), "lines[1].when.dealer.total", "finished hand"),
    (line("dealer = { total = { min = 27 } }"), "lines[1].when.dealer.total", "17 to 26"),
    (line('dealer = { suit = "spades" }'), "lines[1].when.dealer.suit", "a side bet can ask"),
    (line('result = "tie"', AT_ONCE), "lines[1].at_once", "it must wait"),
    (line("any_of = [{ dealer_blackjack = false }]", AT_ONCE), "lines[1].at_once", "must wait"),
    (line("multiplied = true", AT_ONCE), "lines[1].at_once", "cannot end it"),
    (line("same_suit = false"), "lines[1].when", "too many to solve"),
    (FACE_UP + line("same_suit = true"), "lines[1].when", "could show in 820 ways"),
    (line("same_rank = true, count = 2", AT_ONCE), "lines[1].at_once", "add split = false"),
    (lines(*(f'{{ dealer.includes = "{n}" }}' for n in "2345")), "lines", "fewer dealer tests"),
    (MULTIPLIERS + line("same_suit = true"), "lines[1].when", "with multiplier cards"),
    (line("").replace("2", '"half"'), "lines[1].pays", '"half" is not odds'),
    ('lines = [{ name = "L", pays = 2 }]', "lines[1].when", "this key is missing"),
    (lines("{}", "{}").replace("L1", "L0"), "lines[2].name", "names an earlier line too"),
    (lines(*["{}"] * 31), "lines", "up to 30 lines"),
    (lines(*[f"{{ any_of = [{'{}, ' * 31}] }}"] * 2), "lines", "at most 60 lines"),
    (f"rescue = true\n[side_bets.rescue]\n{BET}", "side_bets.rescue", "one of the table's words"),
    (f'surrender = "early"\n[side_bets.play-on]\n{BET}', "side_bets.play-on", "table's words"),
]


@pytest.mark.parametrize(("source", "key", "words"), REFUSED, ids=[key for _, key, _ in REFUSED])
def test_it_is_refused_with_its_key_and_the_reason(source, key, words):
    with pytest.raises(RuleError) as caught:
        RuleFile.parse(source, "mine.toml")
    assert str(caught.value).startswith(f"mine.toml: {key}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "source",
    [
        FACE_UP + 'surrender = "late"\nblackjack_takes = "original"',
        "max_split_hands = 2\nresplit_aces = true\nsplit_when = { same_suit = true }",
        "split_when = { same_rank = true }",
        "free_double_when = { doubled = true }",
        line("same_rank = true, count = 2, split = false", AT_ONCE),
        line("same_suit = true, blackjack = true", AT_ONCE),
        FACE_UP + line("same_suit = true, count = 2"),
        lines(*(f"{{ dealer = {{ bust = true, count = {n} }} }}" for n in range(3, 10))),
        'removed_ranks = "T"\n' + line('upcard = "J Q K"'),
        MULTIPLIERS + line('cards = "7 7 7"'),
    ],
)
def test_its_neighbours_are_read(source):
    assert RuleFile.parse(source, "mine.toml").game.main_lines
