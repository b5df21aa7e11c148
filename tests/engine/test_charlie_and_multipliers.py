import pytest

from cutcard import CutcardError, player_view
from tests.support.rounds.scripted import net, played

REVEAL = "4h:5 Ks:2.5 9d:3"


def test_one_card_short_of_a_charlie_is_an_ordinary_hand():
    assert net("2s Th 3d Td 2d 4d", "hit,hit,stand", charlie=5) == {"1/main": -1000}


def test_a_bust_on_the_last_card_is_no_charlie():
    assert net("2s 6h 3d Td 4d 5d Kd", "hit,hit,hit", charlie=5) == {"1/main": -1000}


@pytest.mark.parametrize("third", ["2d", "Td"])
def test_a_charlie_beats_a_dealer_21_drawn_for_another_seat(third):
    result = net(f"5s Ts 6h 6d Tc 5h {third} Th", "hit,stand", seats=(1, 2), charlie=3)
    assert result == {"1/main": 1000, "2/main": -1000}


def test_a_doubled_charlie_wins_both_bets():
    assert net("2s Th 3d Td 2d", "double", charlie=3) == {"1/main": 2000}


def test_a_doubled_charlie_has_its_double_returned_against_a_ten():
    assert net("2s Th 3d Ad 2d", "double", "quantum", charlie=3) == {"1/main": -1000}


def test_a_split_hand_can_be_a_charlie():
    result = net("2s Th 2d 9d 3c 4c 5c Kc", "split,hit,hit,stand", charlie=4)
    assert result == {"1/main": 0}


def test_a_charlie_is_multiplied():
    result = net("4h Th 3d Td 9d", "hit", "quantum", reveal=REVEAL, charlie=3)
    assert result == {"1/main": 7000}


def test_a_charlie_is_paid_on_a_three_card_bust():
    result = net("2s Ts 6h 3d Tc Th 2d 9h", "hit,stand", "quantum", seats=(1, 2), charlie=3)
    assert result == {"1/main": 1000, "2/main": 0}


def test_a_three_card_bust_pushes_a_double_and_does_not_save_a_bust():
    result = net("5s Ts 6h 6d 6c Th Td Kd 9h", "double,hit", "quantum", seats=(1, 2))
    assert result == {"1/main": 0, "2/main": -1000}


def test_a_three_card_bust_pays_only_the_split_hand_with_the_multiplier():
    result = net("4h 6h 4d Th Tc Td 8h", "split,stand,stand", "quantum", reveal=REVEAL)
    assert result == {"1/main": 4000}


def test_a_blackjack_at_two_and_a_half_equals_3_to_2():
    assert net("Ks 6h Ad Th", "", "quantum", reveal=REVEAL) == {"1/main": 1500}


def test_a_multiplied_blackjack_still_pushes_against_a_blackjack():
    assert net("Ks Th Ad Ah", "", "quantum", reveal=REVEAL) == {"1/main": 0}


def test_a_surrender_is_not_multiplied():
    result = net("Ks Th 4h 9h", "surrender", "quantum", reveal=REVEAL, surrender="late")
    assert result == {"1/main": -500}


def test_one_multiplier_card_serves_every_seat_that_holds_it():
    result = net("Ks Ks 7h Td 9d Th", "stand,stand", "quantum", seats=(1, 2), reveal=REVEAL)
    assert result == {"1/main": 1500, "2/main": 4500}


def test_a_hand_shows_its_multiplier_before_it_is_settled():
    round = played("4h 7h Ks Th", "", "quantum", reveal=REVEAL)
    assert str(player_view(round).hands[0].multiplier) == "7.5"


@pytest.mark.parametrize(
    ("reveal", "name"),
    [
        (REVEAL, None),
        ("2c:3 3c:3 4c:10 5c:2.5 6c:5", None),
        ("2c:200 3c:200 4c:200 5c:200 6c:200", "Quantum Power"),
        ("2c:1000", "Quantum Ultra"),
    ],
)
def test_the_reveal_follows_the_bets_and_names_its_round(reveal, name):
    staked, revealed, *_ = played("Ts 7h Td Th", "", "quantum", reveal=reveal).events
    assert (staked.type, revealed.type, revealed.name) == ("staked", "multipliers-revealed", name)


@pytest.mark.parametrize(
    ("game", "reveal", "cause"),
    [
        ("quantum", "2c:200 3c:200 4c:200 5c:200 6c:5", "cannot draw"),
        ("quantum", "2c:200", "cannot draw"),
        ("quantum", "2c:4 3c:3 4c:3", "cannot draw"),
        ("quantum", "2c 3c 4c", "not a card and its multiplier"),
        ("quantum", "2c:lots", "not a multiplier"),
        ("classic", REVEAL, "no multiplier cards"),
    ],
)
def test_a_reveal_must_be_one_that_the_game_can_draw(game, reveal, cause):
    with pytest.raises(CutcardError, match=cause):
        played("Ts 7h Td Th", "", game, reveal=reveal)
