import pytest

from cutcard import legal_actions
from tests.support.rounds.scripted import hands, net, played, refused


@pytest.mark.parametrize(
    ("first", "second", "tables"),
    [
        ("5s", "3d", ["any"]),
        ("5s", "4d", ["any", "9-11"]),
        ("5s", "5d", ["any", "9-11", "10-11"]),
        ("5s", "6d", ["any", "9-11", "10-11"]),
        ("5s", "7d", ["any"]),
        ("As", "9d", ["any"]),
        ("Ts", "Kd", ["any"]),
    ],
)
def test_double_on_goes_by_hard_totals(first, second, tables):
    for rule in ("any", "9-11", "10-11"):
        round = played(f"{first} 7h {second} Th", double_on=rule)
        assert ("double" in legal_actions(round)) is (rule in tables)


def test_a_double_gets_exactly_one_card():
    assert net("2s 7h 3d Th 2d", "double") == {"1/main": -2000}


def test_a_doubled_tie_returns_both_bets():
    assert net("5s 7h 6d Th 6s", "double") == {"1/main": 0}


def test_double_after_split_can_be_off():
    round = played("8s 7h 8d Th 3d", "split", double_after_split=False)
    assert legal_actions(round) == ["hit", "stand"]
    assert "no double after a split" in str(refused(round, "double"))


@pytest.mark.parametrize(
    ("shoe", "actions"), [("5s 7h 6d Th Td", "hit"), ("As 7h 4d Th 6d", "hit")]
)
def test_a_hand_ends_by_itself_on_21_hard_or_soft(shoe, actions):
    assert net(shoe, actions) == {"1/main": 1000}


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_a_seat_splits_into_at_most_max_split_hands(most):
    round = played("8s 7h 8d Th 8h 8c 8s", "split," * (most - 1), max_split_hands=most)
    assert (len(round.hands), round.staked) == (most, most * 1000)
    assert refused(round, "split").code == "cannot-split"


def test_each_seat_has_its_own_count_of_split_hands():
    shoe = "8s 9s 7h 8d 9d Th Ts Td Tc Ks"
    result = net(shoe, "split,stand,stand,split,stand,stand", seats=(1, 2), max_split_hands=2)
    assert result == {"1/main": 2000, "2/main": 2000}


def test_only_two_cards_of_equal_value_split():
    assert refused(played("9s 7h Td Th"), "split").code == "cannot-split"
    assert refused(played("2s 7h 2d Th 2h", "hit"), "split").code == "cannot-split"


def test_the_second_split_hand_waits_for_its_card():
    assert hands(played("8s 7h 8d Th 2c 3c", "split,hit")) == ["8s 2c 3c", "8d"]


def test_a_resplit_hand_is_played_straight_after_the_one_it_came_from():
    round = played("8s 7h 8d Th 8h 2c 3c 4c", "split,split,stand,stand")
    assert hands(round) == ["8s 2c", "8h 3c", "8d 4c"]


def test_a_split_hand_cannot_surrender():
    round = played("8s 7h 8d Th 8h", "split", surrender="late")
    assert refused(round, "surrender").code == "cannot-surrender"


def test_a_split_ten_with_an_ace_only_ties_a_drawn_21():
    assert net("Ks 6h Td 5h As Ad Th", "split") == {"1/main": 0}


def test_a_bust_split_hand_loses_though_the_dealer_busts():
    assert net("8s 6h 8d Th 7c Kc Tc 9h", "split,hit,stand") == {"1/main": 0}


def test_split_aces_that_draw_an_ace_stand_by_themselves():
    assert net("As 7h Ad Th Ah Ac", "split") == {"1/main": -2000}


def test_resplit_aces_offers_only_split_or_stand():
    round = played("As 7h Ad Th Ah", "split", resplit_aces=True)
    assert legal_actions(round) == ["stand", "split"]
    assert "one card each" in str(refused(round, "hit"))


def test_resplit_aces_stops_at_max_split_hands():
    rules = {"resplit_aces": True, "max_split_hands": 3}
    assert net("As 7h Ad Th Ah Ac 9c 8c", "split,split", **rules) == {"1/main": 1000}


@pytest.mark.parametrize(
    ("rules", "legal"),
    [
        ({}, ["hit", "stand", "double"]),
        ({"double_after_split": False}, ["hit", "stand"]),
        ({"double_on": "9-11"}, ["hit", "stand"]),
        ({"resplit_aces": True}, ["hit", "stand", "double", "split"]),
    ],
)
def test_hit_split_aces_lets_them_play_on(rules, legal):
    assert legal_actions(played("As 7h Ad Th Ah", "split", hit_split_aces=True, **rules)) == legal
