"""The largest win, against the engine alone, under rules that no shipped game has."""

from fractions import Fraction
from random import Random

import pytest

from cutcard import Bet, deal, legal_actions, load_game, play
from cutcard.engine.script import play_script
from cutcard.rules.cards import RANKS, read_cards
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import INSURANCE, MAIN
from cutcard.studies.exposure.largest_win import Ceilings, MainCeiling, largest_win
from tests.support.rounds.random_rounds import random_round
from tests.support.rounds.random_rules import game_of, random_rules


def line(pays, *flags, **when):
    return {"name": str(when)[:40], "pays": pays, "when": when, **dict.fromkeys(flags, True)}


def most_by_brute_force(game, cards):
    """Over every order of these cards, each standing for all of its rank, and every play."""
    stake = game.step(MAIN)

    def drawing(step, shoe):
        try:
            yield step(shoe)
        except Refusal:  # The shoe has run out.
            for card in cards:
                if sum(each.rank == card.rank for each in shoe) < 4 * game.decks:
                    yield from drawing(step, (*shoe, card))

    def nets(round):
        if round.finished:
            yield sum(round.net.values())
        for action in set(legal_actions(round)) - {"insure-all", "decline-all"}:
            for after in drawing(lambda shoe, a=action: play(round.but(shoe=shoe), a), round.shoe):
                yield from nets(after)

    dealt = drawing(lambda shoe: deal(game, [Bet(MAIN, stake, 1)], shoe), ())
    return Fraction(max(net for round in dealt for net in nets(round)), stake)


def only(ranks, **rules):
    removed = " ".join(rank for rank in RANKS if rank not in ranks)
    return game_of({"removed_ranks": removed, "decks": 8, "max_split_hands": 2} | rules)


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        (only("78", lines=[line("9:1", "at_once", cards="7 7 7", suit="spades")]), "7s 8h"),
        (only("78", lines=[line("5:1", dealer={"total": 22}, upcard="8", split=True)]), "7s 8h"),
        (only("78", lines=[line("5:1", dealer={"total": 25})]), "7s 8h"),
        (only("69", max_doubles=3, free_double_when={"doubled": True}, rescue=True), "6s 9h"),
        (only("9", max_split_hands=3, free_split_when={}, lines=[line("3:1", total=18)]), "9s"),
        (only("8K", dealer_cards_face_up=True, lines=[line("4:1", result="lose")]), "8s Kh"),
        (only("AK", max_split_hands=1, insurance_pays="9:1", charlie=3), "As Kh"),
        (only("AK", peek="never", charlie=3, lines=[line("7:1", dealer_blackjack=True)]), "As Kh"),
        (only("AK", charlie=3, lines=[line("7:1", dealer_blackjack=True)]), "As Kh"),
    ],
)
def test_the_most_is_that_of_every_round_from_a_shoe_of_few_ranks(game, cards):
    found = largest_win(game, None, ())
    assert found.main.profit == most_by_brute_force(game, read_cards(cards))
    assert found.reached_by


@pytest.mark.parametrize("seed", range(4, 9))
def test_no_random_round_beats_the_bound_and_the_engine_pays_what_is_shown(seed):
    random = Random(seed)
    rules = random_rules(random) | {"decks": random.choice([2, 6])}
    ceilings = {}
    for _ in range(30):
        round = random_round(random, rules).states[-1]
        game = round.game
        if (kind := game.multipliers is None) not in ceilings:
            ceilings[kind] = found = MainCeiling.of(game, None, seats=1)
            if found.staging:
                cards = found.staging.shown(game, [game.step(MAIN)])
                again = play_script(game, cards.bets, cards.shoe, cards.reveal, cards.actions)
                assert sum(again.net.values()) == found.profit * game.step(MAIN)
        won = [
            Fraction(sum(round.net.get(f"{seat}/{bet}", 0) for bet in (MAIN, INSURANCE)))
            / round.amount_on(seat)
            for seat in round.seats
        ]
        assert max(won) <= ceilings[kind].profit
        assert sum(won) <= max(sum(each[: len(won)]) for each in ceilings[kind].by_seat)


@pytest.mark.parametrize(
    ("name", "rules", "profit", "how"),
    [
        ("european", {}, 4, "2 split hands, each doubled and won"),
        ("free-bet", {}, 8, "4 split hands, each doubled and won"),
        ("double-exposure", {}, 2, "One hand, doubled and won"),
        ("spanish-21", {}, 12, "4 split hands, each won at 3 to 1"),
        ("spanish-21", {"max_doubles": 3}, 32, "4 split hands, each doubled three times and won"),
        ("quantum", {"max_doubles": 2}, 7992, "2 split hands, each doubled twice and won at ×1000"),
        ("classic", {"insurance_pays": "20:1"}, 10, "One hand, not won, with insurance"),
    ],
)
def test_the_best_round_is_told_from_what_the_engine_paid(name, rules, profit, how):
    found = largest_win(load_game(name, rules), None, ())
    assert (found.main.profit, found.main.how) == (profit, how)
    assert sum(found.reached_by.net.values()) == profit * found.reached_by.bets[0].amount


@pytest.mark.parametrize(("decks", "profit", "is_reached"), [(2, 8, True), (3, 200, False)])
def test_a_line_needs_the_copies_that_it_names(decks, profit, is_reached):
    game = game_of({"decks": decks, "lines": [line("50:1", cards="7s 7s 7s", doubled=False)]})
    found = largest_win(game, None, ())
    assert (found.main.profit, bool(found.reached_by)) == (profit, is_reached)


@pytest.mark.parametrize(
    ("rules", "odds"),
    [({}, 1000), ({"max_split_hands": 2}, 30), ({"double_after_split": False}, 30)],
)
def test_pot_of_gold_pays_for_as_many_free_stakes_as_any_play_can_get(rules, odds):
    game = load_game("free-bet", rules)
    win = Ceilings(game).of_bets(game)["pot-of-gold"]
    assert (win.win, win.upper_bound) == (odds * win.stake, False)


@pytest.mark.parametrize(
    ("looks_at", "when"),
    [
        ("seat-hand", "{ count = { min = 7 }, bust = false }"),
        ("seat-hand", "{ total = 30 }"),  # Best play never hits a hard 20.
        ("seat-hand", '{ cards = "6 7 8", same_suit = true, main_bet = "win" }'),
        ("seat", '{ same_rank = true, main_bet = "push" }'),
        ("seat", "{ free_stakes = 2 }"),
    ],
)
def test_cards_and_play_are_found_for_a_bet_on_the_play(looks_at, when):
    lines = f'lines = [{{ name = "L", pays = 90, when = {when} }}]'
    bet = f'name = "B"\nlooks_at = "{looks_at}"\n{lines}'
    game = RuleFile.parse(f"free_split_when = {{}}\n[side_bets.b]\n{bet}", "game.toml").game
    win = Ceilings(game).of_bets(game)["b"]
    assert (win.example_win, win.upper_bound) == (90 * win.stake, False)
