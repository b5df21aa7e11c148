"""The verdict on a bet, for a manager."""

from dataclasses import replace

import pytest

from cutcard.reports.countability.risk import Risk
from cutcard.reports.countability.sections import sections
from cutcard.reports.countability.verdicts import verdict
from cutcard.rules.game import Game
from cutcard.simulation.ratios import Figure
from cutcard.studies.countability.findings import Takings
from cutcard.studies.countability.study import countability
from tests.support.maths.counted import study


def takings(win, error=0.0):
    return Takings(Figure(0.1, 0.0), Figure(win / 10, 0.0), Figure(win, error))


def over_13(win, most, error=0.0, **changes):
    """With these wins as it is dealt, a third of them at 50%, and 0.25 for ordinary counting."""
    found = study("classic", "over-13", 2_500_000, penetrations=(0, 0.5))
    depths = [
        replace(
            depth,
            counter=takings(win * part, error),
            perfect=takings(most * part),
            efficiency=win / most,
        )
        for depth, part in zip(found.depths[1:], (1 / 3, 1), strict=True)
    ]
    return replace(found, depths=tuple(depths), yardstick=Figure(0.25, 0.0), **changes)


def test_a_dangerous_bet_is_put_in_money_beside_the_yardstick_with_what_to_do():
    said = verdict(over_13(win=0.75, most=0.8, error=0.02))
    assert said.risk is Risk.HIGH
    assert "about 3 times as much as ordinary blackjack" in said.headline
    assert said.reasons[0] == (
        "With 75% of the shoe dealt, a counter bets the maximum of 100 in one round in 10, and "
        "wins about 75 per 100 rounds (give or take 4)."
    )
    assert "about 25 per 100 rounds at the same stake, or 120 at 500" in said.reasons[2]
    assert said.advice == (
        "Deal only 50% of the shoe. That leaves about 25 per 100 rounds to win.",
        "Lower the maximum to 25. That leaves about 19 per 100 rounds to win.",
        "Shuffle every round. That leaves nothing to count.",
    )


@pytest.mark.parametrize(
    ("win", "most", "error", "risk", "words"),
    [
        (0.04, 0.05, 0, Risk.LOW, "not worth a counter's time"),
        (0.1, 0.12, 0, Risk.MODERATE, "less than ordinary blackjack"),
        (0.25, 0.3, 0, Risk.MODERATE, "about as much as ordinary blackjack"),
        (0.01, 1.0, 0, Risk.HIGH, "more than one simple count"),
        (0.25, 0.3, 0.2, Risk.UNKNOWN, "too few rounds"),
        (0.9, 0.05, 0.5, Risk.LOW, "not worth"),  # Luck: there is not so much to win.
    ],
)
def test_the_risk_is_graded_against_ordinary_counting(win, most, error, risk, words):
    said = verdict(over_13(win, most, error))
    assert said.risk is risk
    assert words in said.headline


def test_the_win_that_the_advice_starts_from_is_stated_when_it_is_a_teams():
    said = verdict(over_13(win=0.01, most=1.0))
    assert any("win half: about 50 per 100 rounds" in reason for reason in said.reasons)
    assert "Lower the maximum to 50. That leaves about 25 per 100 rounds to win." in said.advice


def test_a_penetration_that_is_still_high_risk_is_not_offered():
    lines = [
        {"name": "Suited trips", "pays": 35, "when": {"same_rank": True, "same_suit": True}},
        {"name": "Trips", "pays": 8, "when": {"same_rank": True}},
        {"name": "Two sevens", "pays": 5, "when": {"how_many": {"7": 2}}},
        {"name": "One seven", "pays": 3, "when": {"how_many": {"7": 1}}},
    ]
    bet = {"name": "Sevens", "looks_at": "seat-and-upcard", "lines": lines}
    game = Game(id="test", name="Test", max_split_hands=1, side_bets={"sevens": bet})
    found = countability(game, "sevens", rounds=100_000, penetrations=(0.5,))
    at_half = replace(found, game=game.model_copy(update={"penetration": 0.5}))
    assert verdict(at_half).risk is Risk.HIGH
    assert [step.split()[0] for step in verdict(found).advice] == ["Lower", "Shuffle"]


def test_only_what_cuts_the_win_is_a_remedy():
    said = verdict(over_13(win=0.25, most=0.3))
    assert [step.split()[0] for step in said.advice] == ["Deal", "Lower", "Shuffle"]
    assert said.reasons[-1].startswith("Watch for players")
    on_the_table = verdict(over_13(win=0.75, most=0.8, if_shuffled=takings(0.5)))
    assert not any("Shuffle" in step for step in on_the_table.advice)


def test_what_a_fresh_shoe_leaves_to_a_bet_after_the_deal_is_measured():
    found = study("bust-bonus", "bust-bonus", penetrations=(0,))
    assert found.if_shuffled == found.depths[0].perfect


def test_a_trigger_of_the_users_own_is_not_said_to_have_been_chosen():
    for is_own in (False, True):
        notes = [n for s in sections(over_13(0.1, 0.2, is_own_trigger=is_own)) for n in s.notes]
        assert any("trigger was chosen" in note for note in notes) is not is_own


def test_a_poor_count_of_the_users_own_does_not_clear_a_bet():
    said = verdict(over_13(win=0.01, most=1.0, is_own_count=True))
    assert (said.risk, "a better count than this" in said.headline) == (Risk.HIGH, True)


def test_a_pair_bet_that_no_count_can_see_is_not_called_safe():
    found = study("classic", "dealers-pair", decks=8, penetration=0.95, max_split_hands=1)
    said = verdict(found)
    assert said.risk in (Risk.MODERATE, Risk.HIGH)
    assert "an ordinary count has nothing to go by" in said.reasons[0]
    assert [section.id for section in sections(found)] == ["perfect"]


def test_a_count_of_ranks_misses_most_of_what_suits_give_to_royal_match():
    found = study("classic", "royal-match", decks=8, penetration=0.95, max_split_hands=1)
    assert found.correlation == pytest.approx(1)
    assert "towards any one suit" in " ".join(verdict(found).reasons)


def test_a_shuffle_every_round_ends_counting_and_the_verdict_says_what_a_shoe_would_cost():
    said = verdict(study("quantum", "over-13", penetrations=(0.75,)))
    assert (said.risk, said.advice) == (Risk.NONE, ("Keep shuffling every round.",))
    assert said.reasons[1].startswith("If 75% of the shoe were dealt, a counter would win about")


def test_a_bet_that_favours_the_player_is_beaten_however_often_it_is_shuffled():
    lines = [
        {"name": "Royal match", "pays": 10, "when": {"cards": "K Q", "same_suit": True}},
        {"name": "Suited", "pays": 3, "when": {"same_suit": True}},
    ]
    bet = {"name": "Royal Match", "looks_at": "seat", "lines": lines}
    game = Game(id="test", name="Test", penetration=0, max_split_hands=1, side_bets={"royal": bet})
    said = verdict(countability(game, "royal", rounds=1000, penetrations=()))
    assert (said.risk, "needs no counting" in said.headline) == (Risk.HIGH, True)
    assert said.reasons[0].endswith("every round wins about 110 per 100 rounds.")  # 1.113% of 100.
    assert said.advice[0].startswith("Lower the odds")


def test_with_both_cards_face_up_a_late_bet_is_judged_by_both():
    line = {"name": "Twenty", "pays": 5, "when": {"total": 20, "count": 2}}
    bet = {"name": "Twenty", "looks_at": "dealer-hand", "after_deal": {}, "lines": [line]}
    rules = {"dealer_cards_face_up": True, "max_split_hands": 1, "side_bets": {"twenty": bet}}
    found = countability(Game(id="g", name="G", **rules), "twenty", rounds=1000, penetrations=())
    twenties = (96 * 95 + 2 * 24 * 24) / (312 * 311)
    assert found.win_without_counting == pytest.approx(100 * 5 * twenties)
    without_counting, _yardstick = verdict(found).reasons
    assert "whenever the dealer's hand is hard 20 or soft 20" in without_counting
