from random import Random

import pytest

from cutcard import load_game
from cutcard.rules import wording
from cutcard.rules.conditions import Condition
from cutcard.rules.files.rule_file import shipped_games
from cutcard.rules.rulebook import Topic, rulebook
from cutcard.rules.side_bets import SideBet
from tests.rules.test_condition_wording import CASES
from tests.support.rounds.random_rules import game_of, random_rules

# The facts that each game's published rules give, as a regulator should find them.
FACTS = {
    "break-the-house": [
        "is placed before the deal",
        "changes no rule of the main bet",
        "Only a player with a main bet on the same seat",
        "wins if the dealer busts, and loses if not",
        "If the dealer has blackjack, the bet loses",
        "own bust or blackjack leaves the bet in action. The dealer always plays the hand out",
        "A dealer blackjack beats every hand but a blackjack, which ties",
        "Only the best line pays",
        "Suited means that the cards of the dealer's finished hand are all of one suit",
        "one of tables 1, 2, 3 and 4; this game uses table 1",
        "do not touch its Break The House bet",
        "With no hand live, play yours out if any Break The House bet is down",
    ],
    "bust-bonus": [
        "after the deal, once any insurance and peek are over, and is open until the hole card is",
        "look at all the face-up cards",
        "asks “Any Bust Bonus bets?” Play goes on once every seat has bet or declined",
        "refused, and a late one is never paid",
        "Only a seat that made a main bet",
        "at most the seat's main bet, as first placed",
        "makes the bet once, and cannot change it",
        "open to a seat after a blackjack, a bust or, where a table allows that, a surrender",
        "first pays or takes the main bet, and then stacks the seat's cards sideways on its spot",
        "wins if the dealer busts",
        "plays the hand out for such a bet, even one that is sure to push",
        "exactly 30 at the seat makes the bet a push, however the dealer ends",
        "any one of the seat's hands",
        "second from your left, and push it a little forward",
        "surveillance",
        "from your right to your left",
    ],
}


def rules_in(game):
    book = rulebook(game)
    return [rule for chapter in (*book.chapters, *book.procedure) for rule in chapter.rules]


def text_of(game, **rules):
    return " ".join(rule.text for rule in rules_in(load_game(game, rules)))


@pytest.mark.parametrize("game", FACTS)
def test_every_fact_of_a_bust_bet_comes_out(game):
    assert [fact for fact in FACTS[game] if fact not in text_of(game)] == []


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"side_bets.bust-bonus.pushes_if_seat_busts_with": 26}, "bust of exactly 26"),
        ({"side_bets.bust-bonus.after_deal.max_times_main_bet": 2}, "more than 2 times that bet"),
        ({"side_bets.bust-bonus.name": "Late Bet"}, "Refuse Late Bet if"),
        ({"peek": "ace"}, "With a ten up, the bet loses"),
        ({"peek": "never"}, "If the dealer has blackjack, the bet loses"),
        ({"surrender": "early"}, "Before you peek, offer surrender"),
        ({"dealer_cards_face_up": True, "peek": "never"}, "until the dealer's hand is played"),
        ({"dealer_hits_soft_17": False}, "stands on all 17s"),
        ({"penetration": 0}, "before every round"),
    ],
)
def test_the_words_follow_the_rule_file(rules, said):
    assert said in text_of("bust-bonus", **rules)
    assert said not in text_of("bust-bonus")


def test_a_game_is_told_nothing_of_rules_that_it_lacks():
    said = text_of("double-exposure")
    assert not any(word in said for word in ("sideways", "hole card", "offer insurance", "peek"))


def test_a_bet_that_some_busts_lose_is_not_said_to_win_on_a_bust():
    bet = load_game("classic", {"side_bets": ["bust-it"]}).side_bets["bust-it"]
    assert "wins if a line of its pay table fits" in " ".join(wording.side_bet_rules(bet))


@pytest.mark.parametrize("seed", [*shipped_games(), *range(20)])
def test_help_and_the_par_sheet_have_no_sentence_that_the_rulebook_lacks(seed):
    game = load_game(seed) if isinstance(seed, str) else game_of(random_rules(Random(seed)))
    rules = rules_in(game)
    text = " ".join(rule.text for rule in rules)
    sides = (each for bet in game.side_bets.values() for each in wording.side_bet_rules(bet, game))
    missing = [each for each in (*wording.table_rules(game), *sides) if each not in text]
    assert missing == []
    assert len({rule.number for rule in rules}) == len(rules)


def test_a_topic_is_cited_from_the_bet_that_is_asked_about():
    book = rulebook(load_game("quantum"))
    assert [rule.number for rule in book.cite(Topic.WINS)] == ["6.2"]
    assert [rule.number for rule in book.cite(Topic.WINS, side_bet="21+3")] == ["9.3"]


def meaning(when, looks_at="dealer-hand"):
    bet = SideBet(name="Bet", looks_at=looks_at, lines=[{"name": "A", "pays": "1:1", "when": when}])
    return wording.line_meaning(bet, bet.lines[0])


@pytest.mark.parametrize(
    ("when", "looks_at", "said"),
    [
        ({"cards": "7 8 9", "same_suit": True}, "dealer-hand",
         "The dealer's first three cards are 7, 8 and 9 in any order, are all of one suit, and end "
         "the hand."),
        ({"upcard": "T J Q K", "bust": True}, "dealer-hand",
         "The up-card is a ten-value card, and the dealer busts."),
        ({"bust": True, "count": {"min": 8}}, "dealer-hand",
         "The dealer busts with eight or more cards."),
        ({"same_rank": True, "same_colour": False}, "seat",
         "The seat's first two cards are both of one rank, and are of mixed colours."),
        ({"upcard_exact_matches": 1}, "seat-and-upcard",
         "Exactly 1 of the seat's first two cards has the up-card's rank and suit."),
    ],
)  # fmt: skip
def test_a_line_is_defined_in_a_sentence(when, looks_at, said):
    assert meaning(when, looks_at) == said


def test_named_cards_are_of_mixed_suits_if_a_better_line_takes_the_suited_ones():
    for game, is_mixed in [("break-the-house", True), ("break-the-house-2d", False)]:
        bet = load_game(game).side_bets["break-the-house"]
        line = next(line for line in bet.lines if line.name == "Unsuited 888")
        assert ("mixed suits" in wording.line_meaning(bet, line)) == is_mixed


def test_every_test_of_a_line_changes_its_definition():
    for when, _ in CASES:
        for test in when:
            assert meaning({key: when[key] for key in when if key != test}) != meaning(when)
    assert {test for when, _ in CASES for test in when} == set(Condition.model_fields)
