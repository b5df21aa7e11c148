import pytest

from cutcard import Bet, legal_actions, player_view
from cutcard.engine.events import CardsGathered, LastCall
from cutcard.engine.legality import Offer
from tests.support.rounds.scripted import event_types, net, played, refused

BONUS = "bust-bonus"


def test_break_the_house_keeps_the_dealer_drawing_after_a_surrender():
    bets = [Bet("break-the-house", 100, 1)]
    result = net("Ts Th 6d 6h Kd", "surrender", "break-the-house", bets=bets, surrender="late")
    assert result == {"1/break-the-house": 200, "1/main": -500}


def test_without_the_bet_break_the_house_is_the_base_game():
    assert net("Ts 6h Ad Th", "", "break-the-house") == {"1/main": 1500}


def test_the_dealer_calls_for_bets_and_waits_with_the_hole_card_down():
    round = played("Ts 6h Td Th", "stand", BONUS)
    assert round.events[-1] == LastCall("Any Bust Bonus bets?")
    assert legal_actions(round) == ["no-more-bets", BONUS]
    assert player_view(round).dealer.cards == ("6h",)
    assert refused(round, "hit").code == "hands-done"


def test_no_more_bets_is_only_an_answer_to_the_call():
    assert refused(played("Ts 6h Td Th", "", BONUS), "no-more-bets").code == "no-last-call"


def test_there_is_no_call_when_every_seat_has_bet():
    round = played("Ts 9h Td Th", "bust-bonus 1 100,stand", BONUS)
    assert round.finished
    assert "last-call" not in event_types(round)


def test_the_call_lasts_until_the_last_seat_has_bet():
    shoe, actions = "Ts Tc 9h Td Kd Th", "stand,stand,bust-bonus 3 100"
    waiting = played(shoe, actions, BONUS, seats=(1, 3))
    assert player_view(waiting).offers == (Offer(BONUS, 1, 1000),)
    assert played(shoe, f"{actions},bust-bonus 1 100", BONUS, seats=(1, 3)).finished


def test_a_seat_has_one_bet_and_it_is_final():
    round = played("Ts 6h Td Th", "bust-bonus 1 100", BONUS)
    assert refused(round, "bust-bonus 1 100").code == "bet-is-final"


def test_a_split_does_not_raise_the_cap():
    round = played("8s 6h 8d Th 2c", "split", BONUS)
    assert refused(round, "bust-bonus 1 1001").amounts == {"max": 1000}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("bust-bonus", "bad-action"),
        ("bust-bonus 1", "no-such-action"),
        ("bust-bonus 1 1.5", "no-such-action"),
        ("bust-bonus 1 0", "bad-stake"),
        ("bust-bonus 1 -100", "bad-stake"),
        ("bust-bonus 7 100", "no-main-bet"),
        ("bust-bonus 8 100", "no-such-seat"),
        ("hit 1 100", "bad-action"),
        ("twist", "no-such-action"),
        ("", "no-such-action"),
    ],
)
def test_a_malformed_action_is_refused(action, code):
    assert refused(played("Ts 6h Td Th", "", BONUS), action).code == code


def test_30_on_any_split_hand_pushes_and_the_dealer_still_plays_out():
    result = net("Ks 6h Qs Th 5c Kc Tc Jc 9h", "split,hit,hit,bust-bonus 1 500", BONUS)
    assert result == {"1/bust-bonus": 0, "1/main": -2000}


def test_30_on_a_double_pushes():
    result = net("Ks 9h Qs Th Kc", "bust-bonus 1 500,double", BONUS)
    assert result == {"1/bust-bonus": 0, "1/main": -2000}


def test_30_on_another_seat_does_not_push():
    actions = "hit,stand,bust-bonus 2 500,no-more-bets"
    assert net("Ks Tc 9h Qs Td Th Kc", actions, BONUS, seats=(1, 2))["2/bust-bonus"] == -500


@pytest.mark.parametrize(
    ("shoe", "actions", "main"),
    [
        ("As 6h Kd Th", "", 1500),
        ("Ts 6h 6d Th Kd", "hit", -1000),
        ("Ts 6h 6d Th", "surrender", -500),
    ],
)
def test_a_finished_seat_is_settled_then_gathered_and_may_still_bet(shoe, actions, main):
    round = played(shoe, actions, BONUS, surrender="late")
    assert round.net == {"1/main": main}
    assert event_types(round)[-3:] == ["settled", "cards-gathered", "last-call"]
    assert BONUS in legal_actions(round)


def test_a_split_seat_is_gathered_only_when_all_its_hands_are_settled():
    shoe = "8s 6h 8d Th 7c Kc 6c Kd"
    assert CardsGathered(1) not in played(shoe, "split,hit,stand", BONUS).events
    assert played(shoe, "split,hit,hit", BONUS).events.count(CardsGathered(1)) == 1


def test_cards_are_not_gathered_in_a_game_without_a_late_bet():
    assert "cards-gathered" not in event_types(played("As 9s 6h Kd 9d Th", seats=(1, 2)))
