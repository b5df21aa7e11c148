"""Cards, odds, reveals and money, as people write them."""

from fractions import Fraction

import pytest

from cutcard import CutcardError
from cutcard.rules.cards import Card, read_cards, total
from cutcard.rules.money import FUN, Currency, scaled
from cutcard.rules.multipliers import read_reveal
from cutcard.rules.odds import Odds


@pytest.mark.parametrize("text", ["Td", "td", "TD", "10d", "10D", "T♦", "10♢", "10♦\ufe0f", " Td "])
def test_a_card_may_be_written_many_ways(text):
    assert Card(text) == "Td"


@pytest.mark.parametrize("text", ["", "T", "1d", "11d", "dT", "Tx", "Tdd", "100d"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(CutcardError, match="is not a card"):
        Card(text)


def test_cards_are_parted_by_spaces_commas_or_semicolons():
    assert read_cards(" A♠,2♥;\t3♣\u00a04d ") == ("As", "2h", "3c", "4d")


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [("As 6d", 17, True), ("As 6d Th", 17, False), ("As Ad 9h", 21, True), ("Js Qd Kh", 30, False)],
)
def test_an_ace_counts_eleven_where_it_can(cards, points, soft):
    assert total(read_cards(cards)) == (points, soft)


@pytest.mark.parametrize("text", ["3:2", "3 to 2", "3/2", "6 : 4", "5 for 2", "3 TO 2", "1.5", 1.5])
def test_odds_may_be_written_many_ways(text):
    odds = Odds.read(text)
    assert (str(odds), odds.returned(10), odds.step) == ("3 to 2", 25, 2)


@pytest.mark.parametrize("text", ["3:0", "-2", "1 for 2", "1,5,", "nan", "9999999:1", True, ""])
def test_impossible_odds_are_refused(text):
    with pytest.raises(CutcardError, match="odds"):
        Odds.in_rule_file(text)


@pytest.mark.parametrize(
    ("value", "odds"),
    [(0, "push"), ("0", "push"), ("1:250", "1 to 250"), ("1.000", "1 to 1"), (1.125, "9 to 8")],
)
def test_a_rule_file_keeps_the_meaning_of_odds_that_are_doubted_elsewhere(value, odds):
    assert str(Odds.in_rule_file(value)) == odds
    with pytest.raises(CutcardError, match="could be"):
        Odds.read(value)


def test_a_reveal_may_be_written_loosely():
    assert list(map(str, read_reveal("4H : x5.0, 10♠:2.50"))) == ["4h:5", "Ts:2.5"]


def test_money_is_never_rounded():
    assert scaled(10**18 + 2, Fraction(5, 2)) == 25 * 10**17 + 5
    with pytest.raises(ArithmeticError):
        scaled(3, Fraction(5, 2))


def test_money_is_written_in_its_currency():
    assert [FUN.write(minor) for minor in (123450, -5)] == ["1,234.50 FUN", "-0.05 FUN"]
    assert Currency("JPY", decimals=0).write(1234) == "1,234 JPY"
