"""Example rounds, for the shipped games and for rule files that nobody has seen."""

from random import Random

import pytest

from cutcard import load_game
from cutcard.engine.bets import Bet
from cutcard.house.games.limits import check_limits
from cutcard.rules.game import Game
from cutcard.studies.examples import examples
from tests.support.rounds.random_rounds import MULTIPLIERS
from tests.support.rounds.random_rules import TABLE_RULES
from tests.support.rounds.rule_data import shipped_side_bets


def results(example):
    return [(e.why, e.returned - e.stake) for e in example.events if e.type == "settled"]


@pytest.mark.parametrize(
    ("game", "title", "result"),
    [
        ("quantum", "Quantum Power", ("20 beats 17, ×200", 199_000)),
        ("quantum", "Quantum Ultra", ("20 beats 17, ×1000", 999_000)),
        ("quantum", "10-card Charlie", ("10-card Charlie", 1000)),
        ("quantum", "Three-card push", ("Dealer busts on three cards", 0)),
        ("quantum", "Double returned", ("Dealer has blackjack; double returned", -1000)),
        ("break-the-house", "Suited 888", ("Suited 888, 250 to 1", 25_000)),
        ("break-the-house-2d", "Suited 789", ("Suited 789, 40 to 1", 4000)),
        ("bust-bonus", "Suited 888", ("Suited 888, 75 to 1", 7500)),
        ("bust-bonus", "Push on 30", ("Seat busts with 30", 0)),
    ],
)
def test_a_shipped_game_shows_its_rare_rounds(game, title, result):
    (example,) = (each for each in examples(load_game(game)) if each.title == title)
    assert result in results(example)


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
    may_return = game.double_returned_against_ten and game.peek != "ace-and-ten"
    has = {
        "charlie": game.charlie,
        "three-card-bust": game.three_card_bust_pushes,
        "double-returned": may_return,
    }
    found = examples(game)
    assert {each.id for each in found} == wanted | {id for id in has if has[id]}
    for example in found:
        stakes = [e for e in example.events if e.type == "staked" and e.hand is None]
        check_limits(game, [Bet(e.bet, e.amount, e.seat) for e in stakes])
