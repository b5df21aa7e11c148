import random

import pytest

from cutcard.reports.pay_grid import pay_grid
from cutcard.rules.cards import is_bust
from cutcard.rules.conditions import Evidence
from cutcard.rules.files.rule_file import SHIPPED, RuleFile

SOURCE = (SHIPPED / "bust-bonus.toml").read_text()
TENS = '{ name = "Ten up, bust", pays = "2:1", when = { upcard = "T J Q K", bust = true } },'
KINGS = '{ name = "King up", pays = "5:2", when = { upcard = "K", bust = true } },'
EIGHTS = 'upcard = "8", cards = "8 8 8" }'
GRIDS = {
    "as shipped": {},
    "other names": {"bust-bonus": "other", " up, ": " then ", "uited 888": "ome cards"},
    "888 with no up-card": {'upcard = "8", cards': "cards"},
    "789 under three up-cards": {'upcard = "8", cards = "8 8 8"': 'cards = "9 7 8"'},
    "kings apart": {TENS: TENS + KINGS},
    "a line for any up-card": {'upcard = "7", bust = true }': "bust = true }"},
    "a line that loses": {'"3:1", when = { upcard = "A"': '"lose", when = { upcard = "A"'},
    "a suited line that pays less": {'"50:1"': '"1:1"'},
    "no tens": {"decks = 6": 'decks = 6\nremoved_ranks = "T"', '"T J Q K"': '"ten-value"'},
}
ROWS = {
    "an up-card's colour": {'upcard = "9"': 'upcard = "red-9"'},
    "a line with another test": {'upcard = "2", bust = true }': 'upcard = "2", total = 22 }'},
    "a choice of tests": {EIGHTS: 'any_of = [{ cards = "8 8 8" }, { count = 7 }] }'},
    "named cards of a colour": {EIGHTS: 'cards = "red-8 red-8 red-8" }'},
    "an 888 that an ordinary bust beats": {'888", pays = "25:1"': '888", pays = "1:1"'},
    "no suits": {", same_suit = true": ""},
}


def changed(changes):
    source = SOURCE
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    game = RuleFile.parse(source, "mine.toml").game
    (bet,) = game.side_bets.values()
    return game, bet


def dealers_hands(game, count):
    """Half are of one suit, and a third of 7s, 8s and 9s, so that every cell comes up."""
    draws = random.Random(0)
    for number in range(count):
        suits = "shdc" if number % 2 else draws.choice("shdc")
        deck = [c for c in game.deck if c.suit in suits and (number % 3 or c.rank in "789")]
        hand = draws.choices(deck, k=2)
        while game.dealer_draws_to(hand):
            hand.append(draws.choice(deck))
        yield tuple(hand)


def test_bust_bonus_is_the_grid_that_is_commonly_posted():
    entries = pay_grid(*changed({})).entries
    assert " ".join(entry.short_name for entry in entries) == "A 2 3 4 5 6 7 8 888 9 10"
    unsuited, suited = zip(*([p.odds.profit for p in each.prizes] for each in entries), strict=True)
    assert unsuited == (3, 1, 1, 1, 1, 1, 2, 2, 25, 2, 2)
    assert suited == (50, 25, 15, 10, 5, 3, 15, 10, 75, 20, 20)


@pytest.mark.parametrize("name", GRIDS)
def test_a_dealer_who_pays_by_the_grid_pays_what_the_engine_does(name):
    game, bet = changed(GRIDS[name])
    entries, used = pay_grid(game, bet).entries, set()
    for hand in dealers_hands(game, 2000):
        ranks = sorted(card.rank for card in hand)
        under = (each for each in entries if hand[0].rank in each.ranks)
        *_, entry = (each for each in under if not each.cards or sorted(each.cards) == ranks)
        is_suited = len({card.suit for card in hand}) == 1
        posted = entry.prizes[is_suited] if is_bust(hand) else None
        assert posted == bet.best_prize(Evidence(hand, (), hand[0], False)), hand
        used |= {(entry.name, is_suited)} if is_bust(hand) else set()
    assert len(used) == 2 * len(entries)


@pytest.mark.parametrize("name", ROWS)
def test_lines_that_a_grid_cannot_say_stay_as_rows(name):
    assert pay_grid(*changed(ROWS[name])) is None


def test_a_bet_that_does_not_go_by_upcard_has_no_grid():
    game = RuleFile.read(SHIPPED / "break-the-house.toml", bets=["21+3", "bust-it"]).game
    assert [pay_grid(game, bet) for bet in game.side_bets.values()] == [None] * 3
