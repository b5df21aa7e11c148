import pytest

from cutcard import Bet, player_view
from tests.support.rounds.scripted import event_types, hands, played


def test_seats_are_dealt_in_order_however_the_bets_were_given():
    round = played("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks", seats=(5, 3, 1, 2, 4))
    assert hands(round) == ["2s 8s", "3s 9s", "4s Ts", "5s Js", "6s Qs"]
    assert round.dealer == ("7s", "Ks")


def test_a_whole_round_is_told_in_the_order_of_the_rules():
    round = played(
        "8s As 8d 5h 3c 9c Tc 2h", "insure,split,double,stand,no-more-bets", "bust-bonus"
    )
    told = [
        "staked",
        "card-dealt dealer-card-dealt card-dealt hole-card-dealt",
        "insurance-offered staked peeked settled",
        "decision-asked hand-split staked card-dealt",
        "decision-asked staked card-dealt hand-ended card-dealt",
        "decision-asked hand-ended last-call",
        "hole-card-shown dealer-card-dealt dealer-ended settled settled",
    ]
    assert event_types(round) == " ".join(told).split()


def test_the_dealers_pair_waits_for_the_hole_card():
    bets = [Bet("dealers-pair", 100), Bet("players-pair", 100, 1)]
    assert played("9s 7h 9d 7h", "", "quantum", bets=bets).net == {"1/players-pair": 600}


def test_the_view_shows_the_up_card_and_the_hand_in_play():
    view = player_view(played("As Ts 9h 6d 7d Kh", seats=(1, 4)))
    assert (view.dealer.cards, view.dealer.total) == (("9h",), 9)
    assert [(hand.seat, hand.total, hand.soft, hand.in_play) for hand in view.hands] == [
        (1, 17, True, True),
        (4, 17, False, False),
    ]
    assert "Kh" not in repr(view)


def test_a_printed_round_gives_away_no_hidden_card():
    text = repr(played("9s 6d 7h Kc 2d"))
    assert "Kc" not in text
    assert "2d" not in text


@pytest.mark.parametrize(
    ("shoe", "actions", "reason", "why"),
    [
        ("Ts 9h Td 9d", "stand", "higher", "20 beats 18"),
        ("Ts 9h 7d 9d", "stand", "lower", "17 loses to 18"),
        ("Ts 9h 8d 9d", "stand", "tie", "Both have 18"),
        ("Ts 9h 8d 9d 5c", "hit", "bust", "Bust with 23"),
        ("Ts 9h 8d 7d Tc", "stand", "three-card-bust", "Dealer busts on three cards"),
        ("Ts 9h 8d 2d 5c Tc", "stand", "dealer-bust", "Dealer busts"),
        ("Ts 9h Ad 9d", "", "blackjack", "Blackjack"),
        ("Ts Th 8d Ad", "stand", "dealer-blackjack", "Dealer has blackjack"),
        ("5s Th 6d Ad 2c", "double", "double-returned", "Dealer has blackjack; double returned"),
    ],
)
def test_a_settlement_says_why(shoe, actions, reason, why):
    (settled,) = played(shoe, actions, "quantum").settlements
    assert (settled.reason, settled.why) == (reason, why)
