"""Example rounds, for the shipped games and for rule files that nobody has seen."""

from random import Random

import pytest

from cutcard import load_game
from cutcard.engine.bets import Bet
from cutcard.house.games.limits import check_limits
from cutcard.rules.files.rule_file import shipped_games
from cutcard.rules.game import Game
from cutcard.studies.examples import examples
from tests.support.rounds.random_rounds import MULTIPLIERS
from tests.support.rounds.random_rules import LINES, TABLE_RULES, game_of, random_rules
from tests.support.rounds.rule_data import shipped_side_bets


def results(example):
    return [(e.why, e.returned - e.stake) for e in example.events if e.type == "settled"]


@pytest.mark.parametrize(
    ("game", "title", "result"),
    [
        ("quantum", "Quantum Power", ("20 beats 17, ×200", 199_000)),
        ("quantum", "Quantum Ultra", ("20 beats 17, ×1000", 999_000)),
        ("quantum", "10-card Charlie", ("10-card Charlie", 1000)),
        ("quantum", "Dealer busts on three cards", ("Dealer busts on three cards", 0)),
        ("quantum", "Double returned", ("Dealer has blackjack; double returned", -1000)),
        ("break-the-house", "Suited 888", ("Suited 888, 250 to 1", 25_000)),
        ("break-the-house-2d", "Suited 789", ("Suited 789, 40 to 1", 4000)),
        ("bust-bonus", "Suited 888", ("Suited 888, 75 to 1", 7500)),
        ("bust-bonus", "Push on 30", ("Seat busts with 30", 0)),
        ("spanish-21", "Blackjack", ("Blackjack, 3 to 2", 1500)),
        ("spanish-21", "Suited 6-7-8 or 7-7-7", ("Suited 6-7-8 or 7-7-7, 2 to 1", 2000)),
        ("spanish-21", "Rescue", ("Rescued", -1000)),
        ("free-bet", "Dealer 22", ("Dealer 22, push", 0)),
        ("free-bet", "Push 22", ("Dealer 22, 11 to 1", 1100)),
        ("european", "Double lost", ("Dealer has blackjack", -2000)),
        ("double-exposure", "Ties lose", ("Ties lose", -1000)),
    ],
)
def test_a_shipped_game_shows_its_rare_rounds(game, title, result):
    example = next(each for each in examples(load_game(game)) if each.title == title)
    assert result in results(example)


def test_a_split_is_pictured_by_its_pair():
    [split] = [each for each in examples(load_game("free-bet")) if each.id == "free-split"]
    assert [card.rank for card in split.cards] == ["8", "8"]


def test_a_game_with_nothing_unusual_has_none():
    assert examples(load_game("classic")) == []


@pytest.mark.parametrize(("decks", "longest"), [(1, 11), (2, 14), (6, 20)])
def test_a_charlie_is_shown_whenever_the_decks_can_make_one(decks, longest):
    for cards in range(3, 22):
        found = examples(load_game("classic", {"decks": decks, "charlie": cards}))
        assert [len(each.cards) for each in found] == [cards] * (cards <= longest)


@pytest.mark.parametrize("bust", range(22, 31))
def test_a_push_is_shown_on_any_total_for_a_bet_made_before_the_deal(bust):
    game = load_game(
        "break-the-house", {"side_bets.break-the-house.pushes_if_seat_busts_with": bust}
    )
    assert (f"Seat busts with {bust}", 0) in results(examples(game)[-1])


@pytest.mark.parametrize("seed", range(15))
def test_any_rule_file_gets_an_example_of_each_feature_within_its_limits(seed):
    random = Random(seed)
    rules = {key: random.choice(values) for key, values in TABLE_RULES.items()}
    rules["decks"] = random.choice([3, 6, 8])  # Three of a card make the top lines.
    limits = {"main": {"min": random.choice([1, 700]), "max": 900}}
    bets = shipped_side_bets(rules["decks"])
    game = Game(id="g", name="G", side_bets=bets, multipliers=MULTIPLIERS, limits=limits, **rules)

    wanted = {"rounds/power", "rounds/ultra", "rounds/three", "side-bets/bust-bonus/push"}
    wanted |= {f"side-bets/{bet}/top" for bet in bets}
    hides_blackjack = game.peek != "ace-and-ten"
    has = {
        "charlie": game.charlie,
        "three-card-bust": game.three_card_bust_pushes,
        "double-returned": hides_blackjack and game.double_returned_against_ten,
        "double-lost": hides_blackjack and not game.double_returned_against_ten,
    }
    found = examples(game)
    assert {each.id for each in found} == wanted | {id for id in has if has[id]}
    for example in found:
        stakes = [e for e in example.events if e.type == "staked" and e.hand is None]
        check_limits(game, [Bet(e.bet, e.amount, e.seat) for e in stakes])


def test_every_line_of_a_shipped_game_is_shown():
    for game in map(load_game, shipped_games()):
        shown = {example.id for example in examples(game)}
        assert shown >= {f"lines/{line.name}" for line in game.lines}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["name"])
def test_a_line_is_shown_whatever_it_tests(line):
    multipliers = {"multipliers": MULTIPLIERS} if "multiplied" in line["when"] else {}
    game = Game(id="g", name="G", lines=[line], **multipliers)
    assert f"lines/{line['name']}" in {example.id for example in examples(game)}


@pytest.mark.parametrize(
    ("rules", "ids"),
    [
        ({"surrender": "early-ten", "max_doubles": 2}, ["redouble", "early-surrender"]),
        ({"peek": "never", "blackjack_takes": "original"}, ["double-returned", "bet-returned"]),
        ({"free_double_when": {"soft": True, "total": 18}}, ["free-double"]),
        ({"free_split_when": {"includes": "4"}}, ["free-split"]),
    ],
)
def test_a_rule_of_play_is_shown(rules, ids):
    assert [example.id for example in examples(load_game("classic", rules))] == ids


@pytest.mark.parametrize("removed", ["T", "9 T", "J Q K", "7 8 9"])
def test_a_short_deck_has_the_same_examples_without_its_missing_cards(removed):
    whole = {example.id for example in examples(load_game("quantum"))}
    found = examples(load_game("quantum", {"removed_ranks": removed}))
    assert {example.id for example in found} == whole
    for example in found:
        dealt = [event.card for event in example.events if hasattr(event, "card")]
        assert not {card.rank for card in (*dealt, *example.cards)} & set(removed)


@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_rules_has_examples_that_are_played_to_the_end(seed):
    for example in examples(game_of(random_rules(Random(seed)))):
        assert results(example)


@pytest.mark.parametrize(("seats", "middle"), [(1, 1), (2, 1), (4, 2), (5, 3), (7, 3)])
def test_examples_are_dealt_to_a_seat_that_is_always_in_sight(seats, middle):
    found = examples(load_game("bust-bonus", {"seats": seats}))
    assert [each.title for each in found] == ["Suited 888", "Push on 30"]
    assert {e.seat for each in found for e in each.events if e.type == "staked"} == {middle}
