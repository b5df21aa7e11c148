"""The headline figures: which come at once, and that sampled ones have earned their places."""

import re
from fractions import Fraction

import pytest

from cutcard import load_game
from cutcard.maths.work import Work
from cutcard.web.lab.bodies import CompareBody, DraftBody
from cutcard.web.lab.tasks import comparison, main_bet
from cutcard.web.lab.tasks.answers import Headline, figures_answer
from tests.support.clients.drafts import draft


def sampled(edge):
    errors = {"edge": 0.002, "hit_rate": 0.0002}
    return Headline(edge, "Of the opening bet", 0.32281, 3.546, Fraction(8), "Best", errors)


def test_a_tile_holds_a_figure_that_is_cut_to_its_error():
    tiles = figures_answer(sampled(0.01234), "")["html"]["headline"]
    assert re.findall(r"<span[^>]*>([^<]*%[^<]*)<", tiles) == ["1.2%", "32.28%"]


@pytest.mark.parametrize(("edge", "said"), [(0.02234, ["Edge up 1.2 points"]), (0.013, [])])
def test_a_change_of_edge_is_told_only_beyond_its_error(monkeypatch, edge, said):
    edges = {6: 0.01, 8: edge}
    monkeypatch.setattr(comparison, "headline_of", lambda game, _: sampled(edges[game.decks]))
    body = CompareBody(other=draft("decks = 6"), draft=draft("decks = 8"))
    assert re.findall("Edge [^<]*", comparison.in_full(body, Work())["html"]) == said


def test_a_main_bet_that_would_take_minutes_waits_to_be_asked_for():
    suited = draft(
        'lines = [{ name = "20", pays = "2:1", when = { total = 20, same_suit = true } }]'
    )
    answer = main_bet.figures(DraftBody(draft=suited), Work())
    assert answer["edge"] == "To be solved"
    assert "by suit or rank" in answer["html"]["detail"]
    compared = comparison.at_once(CompareBody(other=suited, draft=suited), Work())
    assert "data-solve" in compared["html"]


@pytest.mark.parametrize("game", ["european", "spanish-21", "free-bet", "double-exposure"])
def test_a_shipped_variant_is_solved_at_once_with_resplits_too(game):
    assert not main_bet.is_long(load_game(game, {"max_split_hands": 4}))
