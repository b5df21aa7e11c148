"""Rules that are written differently, and must come to the same figures."""

import pytest

from cutcard import load_game
from cutcard.maths.main_bet.analysis import analyse_main_bet, best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work

# Few ranks are quick to solve, and these still make soft hands, doubles and long hands.
SHORT = {"removed_ranks": "2 4 7 9 T", "decks": 2}


def returns(game, **rules):
    return best_return(GameModel(load_game(game, SHORT | rules)), None, Work())


def figures(**rules):
    found = analyse_main_bet(load_game("classic", SHORT | rules), None, Work())
    return [found.returns.ev, found.returns.stake, *found.outcomes]


def one_line(pays, when, **timing):
    return {"lines": [{"name": "Written", "pays": pays, "when": when, **timing}]}


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("classic", {"surrender": "late", "max_doubles": 3, "rescue": True, "charlie": 5}),
        ("classic", {"surrender": "early", "resplit_aces": True, "hit_split_aces": True}),
        ("free-bet", {"surrender": "late", "surrender_when": {}, "rescue": True}),
    ],
)
def test_losing_only_the_original_bet_has_exactly_a_peeks_ev(game, rules):
    unpeeked = returns(game, **rules, peek="never", blackjack_takes="original")
    peeked = returns(game, **rules)
    assert unpeeked.ev == pytest.approx(peeked.ev, abs=1e-12)
    assert unpeeked.stake > peeked.stake


@pytest.mark.parametrize(
    ("plain", "written"),
    [
        ({"charlie": 4}, one_line("1:1", {"count": 4}, at_once=True)),
        ({"blackjack_pays": "6:5"}, one_line("6:5", {"blackjack": True})),
        (
            {"three_card_bust_pushes": True},
            one_line("push", {"dealer": {"bust": True, "count": 3}}),
        ),
        ({"double_on": 11}, {"double_when": {"count": 2, "soft": False, "total": 11}}),
        ({"double_after_split": False}, {"double_when": {"count": 2, "split": False}}),
        (
            {},
            {
                "hit_split_aces": True,
                "hit_when": {"split_aces": False},
                "double_when": {"count": 2, "split_aces": False},
            },
        ),
        ({"double_on": "none"}, {"double_when": {"total": 21}}),
        ({"max_split_hands": 2}, {"split_when": {"split": False}}),
        (
            {"surrender": "early-ten"},
            {"surrender": "early", "surrender_when": {"count": 2, "split": False, "upcard": "2-K"}},
        ),
        ({}, one_line("5:1", {"same_suit": True, "cards": "4 7 9"})),  # The deck has none of them.
        ({}, one_line("1:1", {"same_suit": True, "count": 3, "result": "win"})),
    ],
    ids=str,
)
def test_a_plain_key_is_the_same_as_writing_it_out(plain, written):
    assert figures(**written) == pytest.approx(figures(**plain), abs=1e-12)
