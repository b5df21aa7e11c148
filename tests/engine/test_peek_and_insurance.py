import pytest

from cutcard import legal_actions
from tests.support.rounds.scripted import event_types, net, played, refused


@pytest.mark.parametrize(
    ("peek", "under_ace", "under_ten"),
    [("never", False, False), ("ace", True, False), ("ace-and-ten", True, True)],
)
def test_the_peek_ends_the_round_on_a_dealer_blackjack(peek, under_ace, under_ten):
    assert played("9s As 7d Kh", "decline", peek=peek).finished is under_ace
    assert played("9s Kh 7d As", peek=peek).finished is under_ten


def test_there_is_no_peek_under_a_nine():
    assert "peeked" not in event_types(played("9s 9h 7d As"))


def test_peek_under_ace_only_loses_splits_and_doubles_to_a_ten_up_blackjack():
    assert net("8s Kh 8d As 3d 9h Td", "split,double,stand", peek="ace") == {"1/main": -3000}


def test_peek_under_ace_only_can_return_the_double():
    rules = {"peek": "ace", "double_returned_against_ten": True}
    assert net("5s Kh 6d As 9d", "double", **rules) == {"1/main": -1000}


def test_the_double_is_not_returned_against_a_drawn_21():
    assert net("5s Kh 6d 5h 9d 6s", "double", "quantum") == {"1/main": -2000}


def test_dealer_blackjack_beats_a_drawn_21():
    assert net("5s Kh 6d As Td", "hit", peek="never") == {"1/main": -1000}


def test_blackjack_beats_the_dealers_drawn_21():
    shoe = "As Td 6h Ks 9d 5h Th"
    assert net(shoe, "stand", seats=(1, 2)) == {"1/main": 1500, "2/main": -1000}


def test_without_a_peek_a_blackjack_waits_for_the_hole_card():
    table = {"seats": (1, 2), "peek": "never"}
    assert played("As 9d Kh Ks 9c Ah", **table).net == {}
    assert net("As 9d Kh Ks 9c Ah", "stand", **table) == {"1/main": 0, "2/main": -1000}


def test_insurance_comes_before_the_peek_and_all_else():
    round = played("9s As 7d Kh")
    assert legal_actions(round) == ["insure", "decline", "insure-all", "decline-all"]
    assert refused(round, "hit").code == "insurance-first"


@pytest.mark.parametrize(("hole", "main", "insurance"), [("Kh", 0, 1000), ("9h", 1500, -500)])
def test_an_insured_blackjack_makes_even_money(hole, main, insurance):
    assert net(f"As Ad Ks {hole}", "insure") == {"1/main": main, "1/insurance": insurance}


def test_decline_all_leaves_earlier_answers_standing():
    result = net("9s 9d 9h As 7s 7d 7h Kh", "insure,decline-all", seats=(1, 2, 4))
    assert result == {"1/insurance": 1000, "1/main": -1000, "2/main": -1000, "4/main": -1000}


def test_insurance_is_answered_once():
    assert "has been answered" in str(refused(played("9s As 7d 5h", "decline"), "insure"))


def test_insurance_is_lost_to_a_drawn_21():
    assert net("Ts As Td 5h 5d", "insure,stand") == {"1/insurance": -500, "1/main": -1000}


def test_insurance_is_taken_at_the_peek_or_else_at_the_hole_card():
    assert played("Ts As Td 5h", "insure").net == {"1/insurance": -500}
    assert played("Ts As Td 5h", "insure", peek="never").net == {}


@pytest.mark.parametrize(
    ("shoe", "actions", "lost"),
    [
        ("Ts Kh 6d 5h", "surrender", 500),
        ("Ts Kh 6d Ah", "surrender", 1000),
        ("Ts Ah 6d 5h", "decline,surrender", 500),
        ("Ts Ah 6d Kh", "decline,surrender", 1000),
    ],
)
def test_surrender_without_a_peek_loses_all_to_a_blackjack(shoe, actions, lost):
    assert net(shoe, actions, peek="never", surrender="late") == {"1/main": -lost}


def test_an_insured_hand_may_still_surrender():
    result = net("Ts Ah 6d 5h", "insure,surrender", surrender="late")
    assert result == {"1/insurance": -500, "1/main": -500}
