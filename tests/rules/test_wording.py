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
        ({"charlie": 7}, "7-card Charlie: pays 1 to 1 at once on any seven cards."),
        ({"three_card_bust_pushes": True}, "a push when the dealer busts with exactly three cards"),
        ({"removed_ranks": "9 T"}, "6 decks of 44 cards, with no 9s or 10s,"),
        ({"dealer_cards_face_up": True, "peek": "never"}, "dealt face up"),
        ({"insurance_pays": "none"}, "no insurance"),
        ({"insurance_pays": "3:1"}, "main bet and pays 3 to 1"),
        ({"peek": "never", "blackjack_takes": "original"}, "only the seat's opening bet"),
        ({"peek": "ace", "blackjack_takes": "one-a-hand"}, "one bet from each hand"),
        ({"double_on": "none"}, "No doubling."),
        ({"hit_when": {"split_aces": False}}, "Hit on any hand, not after splitting aces."),
        ({"double_on": "8-11"}, "Double on a hard 8 to 11,"),
        ({"double_when": {"count": {"min": 2}}}, "Double on any number of cards,"),
        ({"max_doubles": 3}, "doubled three times"),
        ({"rescue": True}, "Rescue gives up"),
        ({"split_when": {"same_rank": True}}, "Split any pair of one rank,"),
        ({"free_double_when": {"soft": False, "total": 11}}, "free on a hard 11."),
        ({"free_split_when": {}}, "A split is free on any pair."),
        ({"surrender": "early"}, "returns half, even against a dealer blackjack."),
        ({"surrender": "early-ten"}, "not offered against an ace"),
        ({"lines": [{"name": "Tie", "when": {"result": "tie"}, "pays": "lose"}]}, "totals lose"),
        ({"lines": [{"name": "21", "when": {"total": 21}, "pays": "2:1"}]}, "a blackjack 2 to 1"),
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
    said = words("quantum")
    assert "a push on any hand with no multiplier card when the dealer busts with exactly" in said
    assert "Blackjack and 10-card Charlie are paid whatever the dealer draws" in said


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
    for term in ("until the hole card is shown", "at most the seat's main bet", "exactly 30"):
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
