from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from cutcard import Bet, deal, legal_actions, load_game, play, shuffle
from cutcard.fairness.seeds import Seeds, Stream, new_server_seed
from cutcard.fairness.shuffle import cards_for_round, reveal_for_round, shuffle_for_round, shuffled
from cutcard.rules.cards import DECK, hard_total

SEEDS = Seeds(b"s" * 32, "client")


def assert_in_proportion(counts, weights):
    """Each count is within four standard errors. The seeds are fixed, so this cannot flake."""
    assert counts.keys() == weights.keys()
    for key, weight in weights.items():
        share = weight / sum(weights.values())
        expected = counts.total() * share
        assert abs(counts[key] - expected) < 4 * sqrt(expected * (1 - share)), key


def test_words_that_would_favour_low_numbers_are_skipped():
    fair = 2**64 - 6  # The last multiple of ten.
    stream = Stream(iter([2**64 - 1, fair, fair - 1, 3]))
    assert [stream.below(10), stream.below(10)] == [9, 3]


def test_no_word_is_skipped_when_the_bound_divides_the_range():
    assert Stream(iter([2**64 - 1])).below(4) == 3


def test_each_weight_takes_exactly_its_share_of_the_numbers():
    stream = Stream(iter(range(6)))
    assert [stream.weighted([0, 2, 0, 3, 1, 0]) for _ in range(6)] == [1, 1, 3, 3, 3, 4]


def test_each_sequence_of_draws_gives_a_different_order():
    draws = [(a, b, c, 0) for a in range(4) for b in range(3) for c in range(2)]
    assert {shuffled(DECK[:4], Stream(iter(d))) for d in draws} == set(permutations(DECK[:4]))


def test_any_card_is_as_likely_as_another_at_either_end():
    decks = [shuffled(DECK, Seeds(SEEDS.server, str(n)).stream("shoe")) for n in range(3000)]
    for place in (0, -1):
        assert_in_proportion(Counter(deck[place] for deck in decks), dict.fromkeys(DECK, 1))


@pytest.mark.parametrize("decks", range(2, 9))
def test_a_round_has_the_rest_of_the_shoe_and_then_its_discards(decks):
    game = load_game("classic", {"decks": decks})
    dealt = game.shoe_size - 60
    shoe, later = cards_for_round(game, SEEDS, 0), cards_for_round(game, SEEDS, dealt)
    assert Counter(shoe) == Counter(later) == Counter(DECK * decks)
    assert later[:60] == shoe[dealt:]
    assert later[60:] != shoe[:dealt]


def test_discards_are_left_out_only_while_twenty_hands_and_the_dealer_could_not_reach_them():
    game = load_game("classic", {"max_split_hands": 4})
    dealt_from = [cards_for_round(game, SEEDS, dealt) for dealt in range(1, game.shoe_size)]
    without_discards = [cards for cards in dealt_from if len(cards) < game.shoe_size]
    assert 20 * 30 + 26 < min(map(hard_total, without_discards)) < 700


def test_a_one_deck_game_finishes_a_round_that_needs_more_than_its_deck():
    game = load_game("classic", {"decks": 1})
    cards = cards_for_round(game, SEEDS, 0)
    assert Counter(cards[:52]) == Counter(cards[52:]) == Counter(DECK)
    # The first deck is stacked, so that every seat splits into four hands and hits them all.
    deck = (
        "2s 3s 4s 5s 6s 7s 2h 3h 4h 5h 6h 7h "
        "2d 2c Ts Th Td Tc Js Jh Jd Jc 3d 3c Qs Qh Qd Qc Ks Kh Kd Kc "
        "4d 4c 9s 9h 9d 9c 8s 8h 8d 8c 5d 5c 7d 7c As Ah Ad Ac 6d 6c"
    )
    bets = [Bet("main", 2, seat) for seat in range(1, 6)]
    round = deal(game, bets, [*deck.split(), *cards[52:]])
    while not round.finished:
        round = play(round, "split" if "split" in legal_actions(round) else "hit")
    assert round.cards_dealt > 52


def test_either_seed_changes_the_shoe():
    seeds = [SEEDS, Seeds(b"t" * 32, "client"), Seeds(SEEDS.server, "Client")]
    assert len({cards_for_round(load_game("classic"), each, 0) for each in seeds}) == 3


def test_reveals_come_as_often_as_their_weights_say():
    rare = {"multipliers.rounds.power.weight": 200, "multipliers.rounds.ultra.weight": 100}
    game = load_game("quantum", rare)
    reveals = [reveal_for_round(game, SEEDS, number) for number in range(12_000)]
    kinds = Counter(game.multipliers.kind_of(reveal).weight for reveal in reveals)
    assert_in_proportion(kinds, {weight: weight for weight in (8017, 1980, 200, 100)})
    shown = [card for reveal in reveals for card in reveal]
    mix = Counter(str(card.times) for card in shown if card.times < 200)
    assert_in_proportion(mix, {"2.5": 55, "3": 30, "5": 12, "10": 3})
    assert_in_proportion(Counter(card.card for card in shown), dict.fromkeys(DECK, 1))


def test_a_game_without_multipliers_reveals_nothing():
    assert reveal_for_round(load_game("classic"), SEEDS, 0) == ()


def test_the_library_shuffle_repeats_only_when_seeded():
    game = load_game("quantum")
    assert shuffle(game, 0) == shuffle(game, 0) != shuffle(game, 1)
    assert shuffle(game) != shuffle(game)


def test_a_server_seed_has_256_bits_and_is_never_printed():
    assert len(new_server_seed()) == 32
    assert "sss" not in repr(SEEDS)


@pytest.mark.parametrize("decks", [1, 2, 3, 6, 8])
@pytest.mark.parametrize("most_hands", [1, 2, 4])
def test_a_first_round_has_the_start_of_the_whole_shoe_and_cannot_use_it_up(decks, most_hands):
    game = load_game("classic", {"decks": decks, "max_split_hands": most_hands})
    whole = cards_for_round(game, SEEDS, 0)
    first, _ = shuffle_for_round(game, SEEDS, 0, 0)
    assert first == whole[: len(first)]
    assert first == whole or hard_total(first) > 5 * most_hands * 30 + 26


@pytest.mark.parametrize("removed", ["T", "T J Q K", "5 6 7 8 9 T J Q K"])
@pytest.mark.parametrize("decks", [4, 8])
def test_a_short_deck_has_only_its_own_cards_and_no_round_can_use_it_up(removed, decks):
    game = load_game("quantum", {"decks": decks, "removed_ranks": removed, "max_split_hands": 4})
    assert Counter(cards_for_round(game, SEEDS, 0)[: game.shoe_size]) == Counter(game.deck * decks)
    for dealt in range(0, game.shoe_size, 9):
        cards, reveal = shuffle_for_round(game, SEEDS, dealt, dealt)
        assert hard_total(cards) > 20 * 30 + 26
        assert {*cards, *(shown.card for shown in reveal)} <= set(game.deck)


@pytest.mark.parametrize(
    ("seats", "decks", "spare"), [(5, 1, 1), (5, 2, 0), (6, 1, 2), (6, 2, 1), (7, 2, 1), (7, 3, 0)]
)
def test_more_seats_get_more_spare_decks(seats, decks, spare):
    game = load_game("classic", {"seats": seats, "decks": decks})
    cards = cards_for_round(game, SEEDS, game.shoe_size - 9)
    assert Counter(cards[game.shoe_size :]) == Counter(DECK * spare)


@pytest.mark.parametrize("removed", ["", "5 6 7 8 9 T J Q K"])
@pytest.mark.parametrize("seats", range(1, 5))
def test_fewer_seats_than_five_change_no_card(seats, removed):
    rules = {"decks": 1 + 3 * bool(removed), "removed_ranks": removed}
    usual, fewer = load_game("classic", rules), load_game("classic", rules | {"seats": seats})
    for dealt in (0, 30):
        assert cards_for_round(fewer, SEEDS, dealt) == cards_for_round(usual, SEEDS, dealt)


@pytest.mark.parametrize(("decks", "removed"), [(1, ""), (2, ""), (6, ""), (8, "T J Q K")])
@pytest.mark.parametrize("seats", [6, 7])
def test_no_round_of_a_large_table_can_use_up_its_cards(seats, decks, removed):
    game = load_game("classic", {"seats": seats, "decks": decks, "removed_ranks": removed})
    for dealt in range(0, game.shoe_size, 9):
        cards, _ = shuffle_for_round(game, SEEDS, dealt, dealt)
        assert hard_total(cards) > seats * 4 * 30 + 26
