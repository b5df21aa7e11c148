"""`cutcard rng-report` passes the real shuffle, and catches biased ones."""

import random
import re
from dataclasses import replace

import pytest

from cutcard import load_game
from cutcard.fairness import shuffle
from cutcard.fairness.seeds import Seeds
from cutcard.fairness.statistics import run_tests, threshold
from cutcard.fairness.statistics.results import chi_square_tail
from cutcard.rules.cards import DECK
from cutcard.rules.multipliers import MultiplierCard
from tests.support.processes.command import cutcard

ONE_DECK = ["--set", "decks=1", "--shuffles", "1000", "--seed", "1"]


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (16.266, 3, 0.001), (77.929, 100, 0.95)],
)
def test_the_tail_matches_the_usual_critical_values(statistic, degrees, tail):
    assert chi_square_tail(statistic, degrees) == pytest.approx(tail, rel=0.001)


@pytest.mark.parametrize("removed", ["none", "9 T"])
def test_the_real_shuffle_passes_every_test(removed):
    ran = cutcard("rng-report", *ONE_DECK, "--set", f"removed_ranks={removed}", "--json")
    [report] = ran.rows
    assert (ran.status, report["ok"], len(report["tests"])) == (0, True, 12)
    assert report["threshold"] * 12 == pytest.approx(0.001)
    assert all(0.001 < test["p_value"] < 0.999 for test in report["tests"])


def test_the_report_shows_each_test_and_each_lag():
    ran = cutcard("rng-report", "classic", *ONE_DECK)
    assert (ran.status, ran.out.count(" pass"), ran.out.count(", lag ")) == (0, 9, 20)
    assert re.search(r"Runs of red and black +2[67]\.\d{4} +27\.0000 ", ran.out)
    assert "No sign of bias" in ran.out


def swapping_with_any_card(chance):
    pile = list(DECK)
    for place in range(len(pile)):
        other = chance.randrange(len(pile))
        pile[place], pile[other] = pile[other], pile[place]
    return pile


def cutting_a_deck_that_keeps_one_pair(chance):
    """Every card is as likely at every position, so only its neighbours can show it."""
    pile = [*DECK[:2], *chance.sample(DECK[2:], 50)]
    cut = chance.randrange(len(pile))
    return pile[cut:] + pile[:cut]


@pytest.mark.parametrize(
    ("biased", "caught_by"),
    [
        (swapping_with_any_card, {"position"}),
        (
            cutting_a_deck_that_keeps_one_pair,
            {"odd-pairs", "even-pairs", "colour-runs", "rank-runs", "card-correlation"},
        ),
    ],
)
def test_a_biased_shuffle_is_caught(monkeypatch, biased, caught_by):
    chance = random.Random(1)
    monkeypatch.setattr(shuffle, "cards_for_round", lambda *_: biased(chance))
    ran = cutcard("rng-report", "classic", *ONE_DECK, "--json")
    assert ran.status == 1
    assert {test["name"] for test in ran.rows[0]["tests"] if not test["ok"]} == caught_by


def without_the_best_multiplier(reveal):
    return tuple(replace(each, times=min(each.times, 5)) for each in reveal)


def without_aces(reveal):
    return tuple(MultiplierCard("2s", each.times) if each.card.is_ace else each for each in reveal)


@pytest.mark.parametrize(
    ("biased", "caught_by"),
    [
        (lambda reveal: reveal[:3], "reveal-kinds"),
        (without_the_best_multiplier, "reveal-multipliers"),
        (without_aces, "reveal-cards"),
    ],
)
def test_a_biased_reveal_is_caught(monkeypatch, biased, caught_by):
    real = shuffle.reveal_for_round
    monkeypatch.setattr(shuffle, "reveal_for_round", lambda *arguments: biased(real(*arguments)))
    seeds = (Seeds(bytes([number]), "") for number in range(60))
    results = run_tests(load_game("quantum", {"decks": 1}), seeds)
    assert [each.name for each in results if each.p_value < threshold(results)] == [caught_by]
