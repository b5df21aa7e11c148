"""The procedure drill of Bust Bonus, against a dealer who shares no code with the engine."""

import pytest

from tests.support.school.dealer import BustBonusDealer, count
from tests.support.school.pupil import Pupil

RARE = {"bust on 30", "suited 888", "play out", "no draw"}
TRIED = {"after the hole card", "over the main bet", "no main bet", "claim"}


def sit(seed, rounds=8):
    """At each question: the pupil, the right ruling, and the table as it stands."""
    pupil, dealer = Pupil(seed=seed, rounds=rounds), BustBonusDealer()
    while pupil.standing["question"]:
        ruling = dealer.rule(pupil.standing)
        yield pupil, ruling, dealer.rounds[-1]
        assert pupil.answer(ruling.choice, ruling.typed) is None, ruling


def first(kind, seed=1):
    return next(each for each in sit(seed) if each[1].kind == kind)


def numbers(correction):
    return [number for number, _, _ in correction["rules"]]


@pytest.mark.parametrize("seed", range(6))
def test_a_dealer_who_knows_the_game_makes_no_mistake_and_meets_the_rare_cases(seed):
    kinds = {ruling.kind for _, ruling, _ in sit(seed)}
    assert kinds >= RARE | TRIED | {"offer_insurance", "call", "sideways", "forward", "blackjack"}


def test_every_other_answer_is_a_mistake_with_a_numbered_rule():
    for pupil, ruling, _ in sit(seed=2, rounds=3):
        for choice in pupil.standing["question"]["choices"]:
            is_same = ruling.kind == "line" and choice["id"] == "even-money"  # At 1 to 1.
            if choice["id"] != ruling.choice and not is_same:
                correction = pupil.would_get(choice["id"], "0.01" * (choice["id"] == "pay"))
                assert correction["rules"]
                assert correction["cost"][1]


def test_paying_a_suited_888_as_an_unsuited_one_shorts_the_player_fifty_stakes():
    pupil, ruling, _ = first("suited 888")
    stake = ruling.amount // 75
    correction = pupil.would_get("pay", str(25 * stake // 100))
    assert correction["cost"][0] == -50 * stake
    assert "Suited 888, 75 to 1" in correction["why"]
    assert numbers(correction) == ["7.9", "7.10"]


def test_taking_the_bet_of_a_seat_that_bust_with_30_shorts_it_its_stake():
    pupil, _, table = first("bust on 30")
    correction = pupil.would_get("take")
    assert correction["cost"][0] == -table.bets[pupil.standing["question"]["seat"], "bust-bonus"]
    assert (correction["right"], numbers(correction)) == ("Push", ["7.14"])


def test_a_bet_that_is_taken_after_the_hole_card_costs_what_it_would_have_won():
    costs = []
    for pupil, ruling, table in sit(seed=1):
        if ruling.kind == "after the hole card":
            costs.append((pupil.would_get("accept"), pupil.standing["question"]["offered"], table))
    on_888 = [each for each in costs if [card[0] for card in each[2].dealer] == ["8"] * 3]
    correction, offered, _ = on_888[0]
    assert correction["cost"][0] == 75 * offered
    assert numbers(correction) == ["7.7", "P3.1"]


def test_only_the_part_of_a_bet_that_is_over_the_main_bet_is_counted():
    pupil, _, table = first("over the main bet")
    question = pupil.standing["question"]
    over = question["offered"] - table.bets[question["seat"], "main"]
    house, words = pupil.would_get("accept")["cost"]
    at_stake = house or int(words.split()[-1].replace(",", "").replace(".", ""))
    assert at_stake % over == 0
    assert at_stake // over in (1, 2, 3, 5, 10, 15, 20, 25, 50, 75)


def test_not_playing_out_for_a_bust_bet_takes_a_bet_that_would_have_won():
    stake = house = None
    for pupil, ruling, table in sit(seed=1):
        if ruling.kind == "play out" and house is None:
            correction = pupil.would_get("stand")
            house, round = correction["cost"][0], table
            assert numbers(correction) == ["5.2", "P3.3"]
        elif house is not None and table is round and ruling.choice == "pay":
            stake = table.bets[pupil.standing["question"]["seat"], "bust-bonus"]
            assert house == -(stake + ruling.amount)
    assert stake
    assert all(count(cards)[0] > 21 for hands in round.hands.values() for cards in hands)


def test_the_page_is_sent_no_hole_card_before_the_dealer_shows_it():
    for pupil, _, table in sit(seed=3, rounds=3):
        shown = pupil.standing["seen"] + pupil.standing["events"]
        dealers = [e for e in shown if e["type"] in ("dealer-card-dealt", "hole-card-shown")]
        has_shown = any(answer.choice == "show_hole_card" for answer in pupil.answers)
        assert len(dealers) <= 1 or (has_shown and "show_hole_card" in table.done)


def test_a_step_out_of_order_cites_the_right_step_and_the_one_that_was_taken():
    pupil, _, _ = first("play_hands")
    assert numbers(pupil.would_get("offer_insurance")) == ["P2.1", "P1.4"]


def test_nothing_is_owed_for_a_bet_that_was_never_made():
    costs = [
        pupil.would_get({"good bet": "refuse", "call": "show_hole_card"}[ruling.kind])["cost"]
        for pupil, ruling, _ in sit(seed=1, rounds=4)
        if ruling.kind in ("good bet", "call")
    ]
    assert min(house for house, _ in costs) == 0 < max(house for house, _ in costs)
    assert any("would have missed" in words for _, words in costs)
