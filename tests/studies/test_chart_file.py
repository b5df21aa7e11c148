"""A user's strategy chart, as people write one."""

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.best_chart import best_chart, solver_for_chart
from cutcard.maths.model import GameModel
from cutcard.reports.chart import PrintedChart
from cutcard.rules.errors import CutcardError
from cutcard.studies.chart_file import read_chart
from tests.support.processes.command import cutcard

GAME = load_game("classic", {"decks": 1, "max_split_hands": 2})


def changes(text):
    """From the best chart, by hand and up-card."""
    best = best_chart(solver_for_chart(GameModel(GAME), None))
    was, now = (PrintedChart(GAME, c) for c in (best, read_chart("c", text.encode(), GAME)[0]))
    return {
        f"{row.hand} v {up}": play
        for name, rows in now.sections.items()
        for row, old in zip(rows, was.sections[name], strict=True)
        for up, play, before in zip(now.columns, row.plays, old.plays, strict=True)
        if play != before
    }


def test_what_the_strategy_command_prints_is_read_back():
    printed = cutcard("strategy", "classic", "--set", "decks=1", "--set", "max_split_hands=2").out
    assert changes(printed) == {}
    assert changes(printed.replace("A,8    S ", "A,8    H ")) == {"A,8 v 2": "H"}


@pytest.mark.parametrize(
    "text",
    [
        ',10,A\n15-16,S,\n"A,7",,D\n"8,8",N,N',
        "Hand,T,A\n15,S,\n16,S,\nA,7,,D\n8,8,N,N",
        "Our players\n\nHard;K;Ace\n15 to 16;stand;-\nSoft;K;Ace\n18;-;D/H\nPairs\n8-8;N;N",
    ],
)
def test_a_chart_changes_only_the_cells_that_it_gives(text):
    assert changes(text) == {
        **{"15 v T": "S", "16 v T": "S", "A,7 v A": "Dh"},
        **{"8,8 v T": "S", "8,8 v A": "H"},
    }


def test_a_pair_that_cannot_be_played_apart_from_its_total_is_noted():
    assert "cell B2" in read_chart("c", b";T;A\n8,8;S;P", GAME)[1][0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Win\n2026-03-03,5", "found no strategy chart"),
        (",T,A\n16,S,X", 'cell C2, "X", is not a play'),
        (",T,A\n16,X,X", 'cell B2, "X", is not a play'),
        (",T,A\nsixteen,S,S", 'cell A2, "sixteen", is not a hand'),
        (",T,A\n16,P,S", "cell B2.* its row is not a pair"),
        (",T,A\n16,H,S\n12-16,S,S", "cell B3.* and cell B2.* are for the same hand"),
        (",12,13\n16,H,S", "never shows"),
    ],
)
def test_a_mistake_is_refused_with_its_cell(text, message):
    with pytest.raises(CutcardError, match=message):
        read_chart("c", text.encode(), GAME)
