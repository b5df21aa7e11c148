import subprocess
import sys
from random import Random

import pytest

from cutcard import Refusal, load_game
from cutcard.engine.events import CardDealt, DealerCardDealt, Settled
from cutcard.maths.main_bet.advice import advise
from cutcard.rules.cards import total
from cutcard.rules.files.rule_file import shipped_games
from cutcard.rules.rulebook import rulebook
from cutcard.studies.school.exam import School
from cutcard.studies.school.questions import Reply
from cutcard.studies.school.terms import Test as Terms
from tests.support.rounds.random_rules import BETS_ON_PLAY, game_of, random_rules
from tests.support.rounds.rule_data import document
from tests.support.school.pupil import Pupil, right_reply

LATER = document("bust-bonus")["side_bets"]
UNCALLED = {"late": LATER["bust-bonus"] | {"after_deal": {}}}
ODD_TABLES = [
    {"seats": 1},
    {"seats": 2, "decks": 1},
    {"decks": 1, "surrender": "early"},
    {"peek": "never"},
    {"limits.main.min": 1000, "limits.main.max": 1000},
    {"side_bets.bust-bonus.limits.min": 20_000},
    {"removed_ranks": "8 A"},
]


def exercises(game, drill, rounds, seed="1", **terms):
    school, test = School(game), Terms(drill=drill, seed=seed, rounds=rounds, **terms)
    return [school.exercise(test, number) for number in range(rounds)]


def check_answerable(game, rounds):
    """Each question has a right answer, and each wrong one cites a rule of this game."""
    book = rulebook(game)
    rules = {rule for chapter in (*book.chapters, *book.procedure) for rule in chapter.rules}
    for exercise in (*exercises(game, "procedure", rounds), *exercises(game, "payouts", rounds)):
        for step in exercise.steps:
            choices = step.question.choices
            assert len({choice.key for choice in choices}) == len(choices) > 1
            assert step.correct(right_reply(step)) is None
            corrections = list(filter(None, (step.correct(Reply(c, 1)) for c in choices)))
            assert corrections
            assert all(each.rules and rules >= {*each.rules} for each in corrections)
        shown = [*(event for step in exercise.steps for event in step.events), *exercise.closing]
        game.check_cards(e.card for e in shown if hasattr(e, "card") and game.decks > 1)


@pytest.mark.parametrize("id", shipped_games())
def test_every_shipped_game_has_a_school(id):
    check_answerable(load_game(id), rounds=16)


@pytest.mark.parametrize("rules", ODD_TABLES, ids=str)
def test_so_has_an_odd_table(rules):
    check_answerable(load_game("bust-bonus", rules), rounds=8)


@pytest.mark.parametrize("seed", range(12))
def test_so_has_any_mix_of_rules(seed):
    random = Random(seed)
    bets = [LATER, UNCALLED, BETS_ON_PLAY, document("quantum")["side_bets"]][seed % 4]
    check_answerable(game_of(random_rules(random), side_bets=bets), rounds=6)


def test_the_same_seed_sets_the_same_test_in_any_process_and_another_seed_does_not():
    script = (
        "from tests.support.school.pupil import Pupil\n"
        "for drill in 'procedure', 'payouts': print(Pupil('quantum', drill, seed=7).standing)"
    )
    other = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )

    def here(seed):
        return [str(Pupil("quantum", drill, seed).standing) for drill in ("procedure", "payouts")]

    assert other.stdout.splitlines() == here(7) != here(8)


def test_payouts_are_at_odd_stakes_and_never_at_even_money():
    results = [each.closing[0] for each in exercises(load_game("bust-bonus"), "payouts", 40)]
    assert all(isinstance(each, Settled) and each.returned > 2 * each.stake for each in results)
    assert any(each.stake % 100 == 50 and each.why == "Blackjack" for each in results)
    assert len({each.why for each in results if each.bet == "bust-bonus"}) > 5


@pytest.fixture
def payout():
    pupil = Pupil(drill="payouts", seconds=10)
    return pupil, pupil.would_get("take")["right"].removeprefix("Pay ")


def test_an_amount_is_read_as_people_type_it(payout):
    pupil, due = payout
    for typed in (due, f" {due} ", due.replace(",", "").replace(".", ","), due.removesuffix(".00")):
        assert pupil.would_get("pay", typed) is None


@pytest.mark.parametrize("typed", ["", "abc", "1.2.3", "-5", "1.005"])
def test_an_amount_that_cannot_be_read_is_refused_and_not_marked(payout, typed):
    with pytest.raises(Refusal, match="amount"):
        payout[0].answer("pay", typed)


def test_a_right_payout_that_comes_too_late_is_a_miss(payout):
    pupil, due = payout
    assert pupil.would_get("pay", due, 10_000) is None
    assert pupil.would_get("pay", due, 10_001)["cost"][0] == 0
    assert Pupil(drill="payouts", seconds=0).would_get("pay", due, 10**6) is None


def test_an_answer_that_is_not_on_offer_or_is_one_too_many_is_refused():
    pupil = Pupil(drill="payouts", rounds=1)
    with pytest.raises(Refusal, match="no answer to this question"):
        pupil.answer("push")
    pupil.answer("take")
    with pytest.raises(Refusal, match="more answers"):
        pupil.answer("take")


def cards_in(step):
    hand = [event.card for event in step.events if isinstance(event, CardDealt)]
    return hand, next(event.card for event in step.events if isinstance(event, DealerCardDealt))


@pytest.mark.parametrize(
    ("kind", "is_of_kind"),
    [
        ("hard", lambda hand: len(hand) == 2 and not total(hand).soft),
        ("soft", lambda hand: len(hand) == 2 and total(hand).soft),
        ("pairs", lambda hand: len(hand) == 2 and hand[0].points == hand[1].points),
        ("drawn", lambda hand: len(hand) == 3),
    ],
)
def test_strategy_deals_the_chosen_kind_and_marks_by_best_play(kind, is_of_kind):
    game = load_game("classic")
    for exercise in exercises(game, "strategy", 5, kinds=[kind]):
        (step,) = exercise.steps
        hand, upcard = cards_in(step)
        assert is_of_kind(hand)
        advice, stake = advise(game, hand, upcard), step.events[0].amount
        for choice in step.question.choices:
            correction = step.correct(Reply(choice))
            given_up = round((advice.ev[advice.best] - advice.ev[choice.id]) * stake)
            assert (correction is None) == (choice.id == advice.best)
            assert correction is None or correction.cost.house == -given_up


def test_a_missed_hand_comes_back_until_it_is_played_rightly_and_counts_once():
    pupil, asked = Pupil("classic", "strategy", rounds=6), []
    while question := pupil.standing["question"]:
        asked.append(str(pupil.standing["events"]))
        wants_a_miss = asked[-1] == asked[0] and asked.count(asked[0]) < 3
        ids = (choice["id"] for choice in question["choices"])
        pupil.answer(next(id for id in ids if bool(pupil.would_get(id)) == wants_a_miss))
    assert [place for place, each in enumerate(asked) if each == asked[0]] == [0, 4, 7]
    assert pupil.standing["result"]["score"] == [5, 6]


def results_of(game, seeds):
    """Each with the step that asks for it."""
    for exercise in (each for seed in seeds for each in exercises(game, "procedure", 8, seed)):
        following = [step.events for step in exercise.steps[1:]] + [exercise.closing]
        for step, events in zip(exercise.steps, following, strict=True):
            if step.skill == "Taking and paying":
                yield step, events[0]


def test_a_free_stake_that_loses_is_taken_and_one_that_ties_is_pushed():
    free = [
        (step, result)
        for step, result in results_of(load_game("free-bet"), "12345")
        if not result.stake
    ]
    verbs = {result.reason: right_reply(step).choice.id for step, result in free}
    assert (verbs["lower"], verbs.get("tie", "push"), verbs.get("line", "push")) == (
        "take",
        "push",
        "push",
    )


def test_a_bet_that_the_play_has_decided_is_settled_at_once_by_a_rule_that_says_so():
    step = next(
        s for s, each in results_of(load_game("free-bet"), "1") if each.bet == "pot-of-gold"
    )
    leave = next(choice for choice in step.question.choices if choice.id == "leave")
    assert "as soon as no card to come" in step.correct(Reply(leave)).rules[0].text


def test_nobody_insures_a_blackjack_that_has_been_paid():
    for exercise in exercises(load_game("spanish-21"), "procedure", 16):
        events = [event for step in exercise.steps for event in step.events]
        for place, event in enumerate(events):
            if event.type == "staked" and event.bet == "insurance":
                paid = {(e.seat, e.bet) for e in events[:place] if isinstance(e, Settled)}
                assert (event.seat, "main") not in paid
