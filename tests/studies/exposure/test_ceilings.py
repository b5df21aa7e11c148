import random

import pytest

from cutcard import load_game
from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.script import play_script
from cutcard.house.games.limits import check_limits
from cutcard.rules.cards import DECK, read_cards
from cutcard.rules.files.rule_file import SHIPPED, RuleFile, rule_files_in
from cutcard.studies.exposure.largest_win import Ceilings


def ceilings(game):
    found = Ceilings(game)
    return found.of_bets(game) | {"round": found.of_round(game)}


def test_a_shared_round_gives_every_seat_its_own_limits():
    game = load_game("bust-bonus", {"limits.table_max": 100_000})
    found = Ceilings(game)
    assert found.of_round(game).win == 50_000 * (8 + 75)
    assert found.of_round(game, players=7).win == 7 * 50_000 * (8 + 75)
    game = load_game("quantum", {"limits.table_max": 1_000_000})
    alone, shared = (Ceilings(game).round_bound(game, players) for players in (1, 5))
    assert shared - alone == 4 * 10_000 * 25  # Each player can make the Dealer's Pair bet.


def with_line(looks_at, when):
    line = f'{{ name = "L", pays = 900, when = {when} }}'
    bet = f'name = "B"\nlooks_at = "{looks_at}"\nlines = [{line}]'
    return RuleFile.parse(f"[side_bets.b]\n{bet}", "game.toml").game


@pytest.mark.parametrize("path", rule_files_in(SHIPPED), ids=lambda path: path.stem)
def test_every_shipped_bet_has_cards_that_win_its_most_within_the_limits(path):
    game = load_game(path)
    for bet, ceiling in ceilings(game).items():
        cards = ceiling.example
        round = play_script(game, cards.bets, cards.shoe, cards.reveal, cards.actions)
        check_limits(game, round.bets)
        won = sum(net for key, net in round.net.items() if bet == "round" or key.endswith(bet))
        assert won == ceiling.example_win
        assert won <= ceiling.win
        assert ceiling.upper_bound == (won < ceiling.win)
        assert bet == "round" or not ceiling.upper_bound


@pytest.mark.parametrize(
    ("game", "rules", "reached", "bound"),
    [
        ("classic", {}, 5 * 8 * 50_000, 5 * 8 * 50_000),
        ("classic", {"limits.table_max": 120_000}, 8 * 120_000, 8 * 120_000),
        ("classic", {"seats": 1}, 8 * 50_000, 8 * 50_000),
        ("classic", {"seats": 7, "limits.table_max": 900_000}, 7 * 8 * 50_000, 7 * 8 * 50_000),
        ("quantum", {"seats": 1}, 3996 * 50_000, 3996 * 50_000 + (100 + 25 + 25) * 10_000),
        # Six doubled hands hold the six ×1000 cards, and four more win even money.
        # The bound leaves three seats, and spends the rest on 21+3, the pairs and a fourth seat.
        ("quantum", {}, 11_996 * 50_000, 11_988 * 50_000 + 100 * 50_000 + 25 * 60_000 + 4 * 40_000),
        # Half of the table at most can be on Bust Bonus, since each needs a main bet as large.
        ("bust-bonus", {}, 6 * 8 * 50_000, (75 + 8) * 150_000),
        ("bust-bonus", {"seats": 2}, 2 * 8 * 50_000, (75 + 8) * 100_000),
    ],
)
def test_the_most_that_a_whole_round_wins(game, rules, reached, bound):
    round = ceilings(load_game(game, rules))["round"]
    assert (round.example_win, round.win, round.upper_bound) == (reached, bound, reached < bound)


def test_a_side_bet_leaves_room_on_the_table_for_the_main_bet_that_caps_it():
    win = ceilings(load_game("bust-bonus", {"limits.table_max": 60_000}))["bust-bonus"]
    assert (win.stake, win.win, win.upper_bound) == (30_000, 75 * 30_000, False)


def test_one_deck_gives_a_labelled_bound_and_drops_a_line_that_it_cannot_deal():
    found = ceilings(load_game("quantum", {"decks": 1}))
    assert (found["main"].upper_bound, found["main"].example) == (True, None)
    assert (found["players-pair"].win, found["players-pair"].upper_bound) == (12 * 10_000, False)


@pytest.mark.parametrize(
    ("looks_at", "when"),
    [
        ("seat", '{ cards = "Qh Qh", dealer_blackjack = true }'),
        ("seat", "{ upcard_exact_matches = 2 }"),
        ("seat-and-upcard", '{ cards = "6 7 8", same_suit = true }'),
        ("dealer-hand", "{ bust = true, count = { min = 8 } }"),
    ],
)
def test_cards_are_found_for_a_rare_line(looks_at, when):
    win = ceilings(with_line(looks_at, when))["b"]
    assert (win.example_win, win.upper_bound) == (900 * 10_000, False)


def test_no_round_from_a_shoe_stacked_for_the_player_beats_the_bound():
    game, chance = load_game("quantum", {"decks": 2}), random.Random(0)
    bound, best = Ceilings(game).round_bound(game), 0
    bets = [Bet("main", 50_000, seat) for seat in game.seat_numbers]
    for _ in range(60):
        shoe = chance.sample(2 * read_cards("4s 4h 4d 4c 5s 5h 5d 6s 6h 6d"), 20)
        shoe += chance.sample([card for card in DECK if card.points > 6], 25)
        round = deal(game, bets, shoe, "4s:1000")
        while not round.finished:
            legal = legal_actions(round)
            round = play(round, next(a for a in ("split", "double", "stand") if a in legal))
        best = max(best, round.returned - round.staked)
    assert 0.9 * bound < best <= bound
