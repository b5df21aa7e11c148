import pytest

from cutcard import load_game
from cutcard.rules import wording


def words(game="classic", **rules):
    return " ".join(wording.table_rules(load_game(game, rules)))


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"decks": 1}, "1 deck,"),
        ({"penetration": 0.55}, "once 55% is dealt"),
        ({"penetration": 0}, "shuffled every round"),
        ({"dealer_hits_soft_17": True}, "hits soft 17"),
        ({"peek": "never"}, "does not peek"),
        ({"peek": "ace"}, "under an ace only"),
        ({"peek": "ace", "double_returned_against_ten": True}, "a double is returned"),
        ({"double_on": "10-11"}, "a hard 10 or 11"),
        ({"double_after_split": False}, "not after a split"),
        ({"max_split_hands": 1}, "No splitting"),
        ({"max_split_hands": 2}, "equal value, once"),
        ({"resplit_aces": True}, "may be split again"),
        ({"hit_split_aces": True}, "Split aces may draw"),
        ({"surrender": "late"}, "Surrender"),
        ({"blackjack_pays": "6:5"}, "a blackjack 6 to 5"),
        ({"charlie": 7}, "7 cards without a bust win"),
        ({"three_card_bust_pushes": True}, "standing hands push. Blackjacks are still paid"),
    ],
)
def test_each_table_rule_is_put_in_words(rules, said):
    assert said in words(**rules)
    assert said not in words()


def test_a_rule_that_can_never_apply_is_not_mentioned():
    assert words(double_returned_against_ten=True) == words()
    assert "split again" not in words(max_split_hands=2, resplit_aces=True)
    assert "after a split" not in words(max_split_hands=1)


def test_quantum_says_what_a_three_card_bust_still_pays():
    assert "Blackjacks, Charlies and hands with a multiplier are still paid" in words("quantum")


def test_quantum_says_how_often_each_round_and_multiplier_comes():
    multipliers = load_game("quantum").multipliers
    assert dict(wording.round_frequencies(multipliers)) == {
        "3 cards, each ×2.5, ×3, ×5 or ×10": "80.17%",
        "5 cards, each ×2.5, ×3, ×5 or ×10": "19.8%",
        "Quantum Power: 5 cards, each ×200": "1 in 5,000",
        "Quantum Ultra: 1 card at ×1000": "1 in 10,000",
    }
    mix = dict(wording.mix_frequencies(multipliers))
    assert mix == {"×2.5": "55%", "×3": "30%", "×5": "12%", "×10": "3%"}


def test_bust_bonus_states_its_window_cap_and_push():
    said = " ".join(wording.side_bet_rules(load_game("bust-bonus").side_bets["bust-bonus"]))
    for term in ("until the hole card is shown", "At most the seat's main bet", "exactly 30"):
        assert term in said


@pytest.mark.parametrize(
    ("game", "rules", "prize"),
    [
        ("quantum", {}, "Up to ×1000"),
        ("quantum", {"multipliers.rounds.ultra.cards": 0}, "Up to ×200"),
        ("break-the-house", {"side_bets.break-the-house.paytable": 4}, "Up to 100 to 1"),
        ("classic", {"blackjack_pays": "6:5"}, "Blackjack pays 6 to 5"),
    ],
)
def test_the_top_prize_is_one_that_can_be_won(game, rules, prize):
    assert wording.top_prize(load_game(game, rules)) == prize
