"""Bets that use the whole condition language, in every part that reads it.

The simulator's tests take the same bets: see `random_scenarios` and `test_exact_figures`.
"""

from collections import Counter
from functools import cache
from math import comb

import numpy as np
import pytest

from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.side_bets.any_shoe import SideBetEv
from cutcard.maths.side_bets.mid_round import MidRoundBet
from cutcard.rules.cards import DECK, Card
from cutcard.rules.files.library import library_bets
from cutcard.rules.files.rule_file import load_game
from cutcard.rules.side_bets import best_of
from cutcard.studies.examples import examples
from cutcard.studies.exposure.winning_lines import staging_for
from tests.support.rounds.rule_data import OTHER_SIDE_BETS, SIDE_BET_LIBRARY

GAME = load_game(OTHER_SIDE_BETS)
PAIRS, BLACKJACKS = comb(312, 2), 24 * 96
BOTH_BLACKJACKS = BLACKJACKS / PAIRS * 23 * 95 / comb(310, 2)


@cache
def analysed(bet):
    return analyse_side_bet(GAME, bet)


@pytest.mark.parametrize(
    ("bet", "line", "chance"),
    [
        ("top-3", "Pair", (13 * comb(24, 2) * 288 + 13 * comb(24, 3) - 52 * 20) / comb(312, 3)),
        ("blazing-7s", "Diamond sevens", comb(6, 3) / comb(312, 3)),
        ("blazing-7s", "Two sevens", comb(24, 2) / PAIRS * 288 / 310),
        ("blazing-7s", "One seven", 24 * 288 / PAIRS),
        ("royal-20s", "Red ace, black jack", 12 * 12 / PAIRS),
        ("royal-20s", "Two tens", (comb(96, 2) - 4 * comb(18, 2)) / PAIRS),
        ("royal-20s", "Soft 20, or 11", 5 * 24 * 24 / PAIRS),
        ("up-card", "Red court", 6 / 52),
        ("up-card", "Low", 3 / 13),
        ("early-insurance", "Both have blackjack", BOTH_BLACKJACKS),
        ("early-insurance", "Ace up", (BLACKJACKS / PAIRS - BOTH_BLACKJACKS) / 2),
        ("lucky-aces", "Four aces", comb(24, 4) / comb(312, 4)),
    ],
)
def test_a_line_has_the_chance_that_counting_gives(bet, line, chance):
    found = {line.name: line.probability for line in analysed(bet).returns.lines}
    assert found[line] == pytest.approx(chance, rel=1e-12)


@pytest.mark.parametrize("bet", [bet for bet in GAME.side_bets if bet != "bad-beat"])
def test_the_worth_from_any_shoe_is_the_analysers_from_a_fresh_one(bet):
    fresh = np.full((1, len(DECK)), float(GAME.decks))
    (ev,) = SideBetEv(GAME, GAME.side_bets[bet]).ev(fresh)
    assert ev == pytest.approx(analysed(bet).returns.ev, abs=1e-12)


def test_the_coach_values_a_late_bet_as_the_analyser_does():
    evs = []
    for upcard in map(Card, ("9s", "9h", "9d", "9c")):
        unseen = Counter(DECK * GAME.decks) - Counter([upcard])
        coached = MidRoundBet(GAME, GAME.side_bets["colour-bust"], upcard)
        evs.append(coached.worth(unseen, (), peeked=False).ev)
    assert sum(evs) / 4 == pytest.approx(analysed("colour-bust").by_upcard["9"].ev, abs=1e-12)


@pytest.mark.parametrize("file", [SIDE_BET_LIBRARY, OTHER_SIDE_BETS], ids=lambda file: file.stem)
def test_the_engine_pays_the_top_line_of_every_bet_in_help(file):
    game = load_game(file)
    tops = [(id, best_of(bet.prizes).line.name) for id, bet in game.side_bets.items()]
    events = (event for example in examples(game) for event in example.events)
    assert [(e.bet, e.line) for e in events if e.type == "settled" and e.bet != "main"] == tops


def test_the_engine_pays_every_line():
    for id, bet in GAME.side_bets.items():
        assert all(staging_for(GAME, id, prize) for prize in bet.prizes), id


@pytest.mark.parametrize("decks", [1, 2, 4, 8])
def test_no_library_bet_on_the_seats_cards_favours_the_player(decks):
    ids = [id for id, bet in library_bets().items() if not bet.game]
    game = load_game("classic", {"decks": decks, "side_bets": ids})
    for id in (id for id in ids if game.side_bets[id].looks_at.at_seat):
        assert -0.5 < analyse_side_bet(game, id).returns.ev < 0, id
