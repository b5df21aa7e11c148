"""Compare sees every key of a rule file."""

import pytest

from cutcard.rules.errors import RuleError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN
from cutcard.web.lab.tasks.differences import differences
from tests.rules.test_mistakes import FULL, PLACES, with_value
from tests.support.clients.drafts import PAIRS, shipped


def rows(*sources):
    one, other = (RuleFile.parse(source, "mine.toml").game for source in sources)
    return [row for bet in (MAIN, *one.side_bets) for row in differences(one, other, bet)]


def test_whatever_value_is_changed_is_a_difference():
    others = ["true", "false", "1", "3", "8", "200", "400000", '"8"', '"#445566"', "[6]", "[6, 8]"]
    game, changed = RuleFile.parse(FULL, "mine.toml").game, set()
    for key, start, end in PLACES:
        for source in (with_value(start, end, value) for value in others):
            try:
                is_same = RuleFile.parse(source, "mine.toml").game == game
            except RuleError:
                continue
            assert bool(rows(FULL, source)) != is_same, (key, source[start : end + 5])
            changed.add(key)
    assert changed >= {"felt", "table_max", "chips", "weight", "label", "same_suit"}


@pytest.mark.parametrize(
    ("old", "new", "row"),
    [
        ("300_000", "400_050", ("Limits · Most from one player, in all", "3,000", "4,000.50")),
        (
            '"seat"',
            '"seat"\nlimits = { min = 100, max = 500 }',
            ("Limits · Largest bet", "100", "5"),
        ),
        ("decks = 6", "penetration = 0.7501", ("Shoe dealt before the shuffle", "75%", "75.01%")),
    ],
)
def test_a_difference_is_put_in_the_forms_words(old, new, row):
    assert rows(PAIRS, PAIRS.replace(old, new)) == [row]


def test_lines_in_another_order_are_a_difference():
    suited, plain = (line for line in PAIRS.splitlines() if "pays" in line)
    swapped = PAIRS.replace(suited, "").replace(plain, f"{plain}\n{suited}")
    assert rows(PAIRS, swapped) == [("Order of the lines", "Suited, Any", "Any, Suited")]


def test_the_main_bets_lines_and_conditions_are_put_in_words():
    free_bet = shipped("free-bet")
    changed = free_bet.replace('pays = "push"', 'pays = "1:2", against_blackjack = true')
    changed = changed.replace('free_split_when = { includes = "A-9" }', 'removed_ranks = "T"')
    (ranks, splits, (line, before, after)) = rows(free_bet, changed)
    assert ranks[1:] == ("None", "T")
    assert splits == ("Free splits", "Any pair with a card from ace to 9", "None")
    assert line == "Line “Dealer 22”"
    assert before == "Any hand when the dealer has a 22. Pushes"
    assert after.endswith("22. Pays 1 to 2. Holds against a dealer blackjack")
