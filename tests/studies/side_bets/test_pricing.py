"""Bets on the play that have to be simulated, and the simulation against the exact figures."""

import json
from dataclasses import replace
from functools import partial

import pytest

from cutcard.maths.side_bets.analysis import analyse_side_bet, side_bet_odds
from cutcard.reports.analysis import returns_row, side_bet_json, side_bets_method
from cutcard.rules.errors import CutcardError
from cutcard.rules.odds import Odds
from cutcard.studies.countability.study import countability
from cutcard.studies.paytables import fit_odds, price_table, table_in_use
from cutcard.studies.side_bets import simulated
from cutcard.studies.side_bets.pricing import counted_chances, price_side_bet
from cutcard.studies.side_bets.simulated import simulated_chances
from tests.support.maths.played_bets import FREE, HAND, RESULT, SUITED, with_bets

ROUNDS = 2**21


@pytest.fixture(autouse=True)
def fewer_rounds(monkeypatch):
    monkeypatch.setattr(simulated, "simulated_chances", partial(simulated_chances, rounds=2**18))
    yield
    counted_chances.cache_clear()


@pytest.mark.parametrize(
    ("game", "rules", "bet"),
    [
        ("spanish-21", {"decks": 2, "max_doubles": 2}, HAND),
        ("free-bet", {"decks": 1, "peek": "never", "removed_ranks": "7 9 T J"}, FREE),
        ("double-exposure", {"max_split_hands": 1, "decks": 1}, RESULT),
    ],
    ids=["first hand", "free stakes", "result"],
)
def test_the_simulation_agrees_with_the_exact_figures(game, rules, bet):
    game = with_bets(game, {"bet": bet}, **rules)
    chances = simulated_chances(game, game.side_bets["bet"], "it is a test", ROUNDS)
    found = side_bet_odds(game, "bet", {"any": chances}).returns
    exact = analyse_side_bet(game, "bet").returns
    assert found.rounds == ROUNDS
    assert found.ev == pytest.approx(exact.ev, abs=4 * found.ev_error)
    assert found.ev_error == pytest.approx(exact.standard_deviation / ROUNDS**0.5, rel=0.4)
    for line, truth in zip(found.lines, exact.lines, strict=True):
        assert line.probability == pytest.approx(truth.probability, abs=4.5 * line.error)


def test_a_simulated_bet_says_so_and_gives_one_answer():
    game = with_bets("european", {"bet": SUITED})
    odds = price_side_bet(game, "bet")
    counted_chances.cache_clear()
    assert price_side_bet(game, "bet") == odds
    answer = json.loads(json.dumps(side_bet_json(odds)))
    assert answer["simulated_rounds"] == 2**18
    assert 0 < answer["ev_error"] < 0.01
    assert all(line["probability_error"] > 0 for line in answer["lines"])
    assert "no exact price, because it goes by suit" in answer["notes"][1]
    assert answer["warnings"][-1].endswith("was never paid in 262,144 simulated rounds.")
    assert all("±" in figure for figure in returns_row(odds.returns))
    assert "Played are simulated" in side_bets_method([odds])


def test_one_simulation_prices_odds_in_any_order_and_fits_them():
    game = with_bets("european", {"bet": SUITED})
    present = table_in_use(game.side_bets["bet"])
    reordered = replace(present, odds={**present.odds, "win": Odds.read("5:1")})
    win, suited, _ = price_table(game, "bet", present).returns.lines
    more_wins, fewer_suited, _ = price_table(game, "bet", reordered).returns.lines
    assert more_wins.probability == pytest.approx(0.435, abs=0.005)
    assert more_wins.probability + fewer_suited.probability == win.probability + suited.probability
    fitted = fit_odds(game, "bet", -0.2)[0]
    assert fitted.returns.ev_error > 0
    assert fitted.notes == price_side_bet(game, "bet").notes


def test_with_multiplier_cards_every_kind_of_round_is_played():
    plain = analyse_side_bet(with_bets("classic", {"bet": HAND}), "bet").returns.lines
    rounds = {"one": {"weight": 3, "cards": 1}, "two": {"weight": 1, "cards": 2}}
    multipliers = {"mix": [{"times": 2, "weight": 1}, {"times": 10, "weight": 1}], "rounds": rounds}
    game = with_bets("classic", {"bet": HAND}, multipliers=multipliers, max_split_hands=1)
    natural = price_side_bet(game, "bet").returns.lines[3]
    assert natural.probability == pytest.approx(plain[3].probability, abs=4 * natural.error)


def test_countability_says_why_it_cannot_study_a_simulated_bet():
    with pytest.raises(CutcardError, match=r"no exact price, because .* simulate GAME --count"):
        countability(with_bets("european", {"bet": SUITED}), "bet")
