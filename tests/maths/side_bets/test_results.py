"""The figures drawn from a side bet's chances, and what the analyser says about them."""

from itertools import pairwise
from math import comb, sqrt

import pytest

from cutcard import load_game
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.side_bets.deals import MAX_HANDS
from cutcard.maths.side_bets.line_matcher import LineMatcher
from cutcard.rules.cards import DECK
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import Game


def analysed(lines, looks_at="seat", table=None, **keys):
    """`lines` holds each line's odds and conditions by its name."""
    lines = [{"name": name, "pays": pays, "when": when} for name, (pays, when) in lines.items()]
    bet = {"name": "Flutter", "looks_at": looks_at, "lines": lines, **keys}
    game = {"id": "test", "name": "Test", "decks": 1, "side_bets": {"bet": bet}, **(table or {})}
    return analyse_side_bet(Game.model_validate(game), "bet")


def test_the_figures_of_a_bet_that_wins_pushes_and_loses():
    # Of the 51 cards that can follow the first, 3 pair it and 12 share its suit.
    lines = {"Pair": (9, {"same_rank": True}), "Suited": ("push", {"same_suit": True})}
    returns = analysed(lines).returns
    pair, suited = returns.lines
    ev = (9 * 3 - 36) / 51
    variance = (9**2 * 3 + 36) / 51 - ev**2
    assert (pair.one_in, pair.contribution) == pytest.approx((17, 30 / 51))
    assert suited.contribution == pytest.approx(12 / 51)
    assert (returns.ev, returns.rtp) == pytest.approx((ev, 1 + ev))
    assert (returns.hit_rate, returns.push_rate) == pytest.approx((3 / 51, 12 / 51))
    assert returns.variance == pytest.approx(variance)
    assert returns.standard_deviation == pytest.approx(sqrt(variance))


def test_each_pay_table_for_the_deck_count_picks_its_own_best_line():
    lines = {
        "Suited": ({"a": 2, "b": "lose", "c": 1, "shoe": 2}, {"same_suit": True}),
        "Coloured": ({"a": 1, "b": 1, "c": 2, "shoe": 1}, {"same_colour": True}),
    }
    tables = {"a": {}, "b": {}, "c": {}, "shoe": {"decks": [6]}}
    odds = analysed(lines, paytables=tables, paytable="b")
    in_51 = {
        table: {line.name: round(line.probability * 51, 9) for line in returns.lines}
        for table, returns in odds.by_paytable.items()
    }
    assert in_51 == {
        "a": {"Suited": 12, "Coloured": 13},
        "b": {"Coloured": 25},
        "c": {"Suited": 0, "Coloured": 25},
    }
    assert (odds.paytable, odds.returns) == ("b", odds.by_paytable["b"])


@pytest.mark.parametrize(
    ("pays", "warnings"),
    [
        ({}, ()),
        (
            {"Royal match": 10, "Suited": 3},
            ("Royal Match favours the player: it returns 101.11%.",),
        ),
    ],
)
def test_royal_match_draws_a_warning_at_10_and_3(pays, warnings):
    game = load_game("classic", {"side_bets.royal-match.pays": pays})
    assert analyse_side_bet(game, "royal-match").warnings == warnings


def test_a_fair_bet_draws_no_warning():
    odds = analysed({"Pair": (16, {"same_rank": True})})
    assert odds.returns.ev == pytest.approx(0)
    assert odds.warnings == ()


def test_a_bet_after_the_deal_draws_a_warning_for_the_up_cards_that_favour_the_player():
    lines = {"Bust": ("7:5", {"bust": True})}
    (warning,) = analysed(lines, "dealer-hand", {"decks": 6}, after_deal={}).warnings
    assert warning.startswith("Flutter favours the player who bets only when the up-card is 5 (")
    assert " or 6 (" in warning
    assert analysed(lines, "dealer-hand", {"decks": 6}).warnings == ()


def test_a_line_that_is_never_hit_draws_a_warning_that_says_why():
    odds = analysed(
        {
            "Twins": (50, {"same_rank": True, "same_suit": True}),
            "Pair": (5, {"same_rank": True}),
            "Aces": (5, {"cards": "A A"}),
        }
    )
    twins, aces = odds.warnings
    assert twins.startswith('The line "Twins" of Flutter can never be hit: it is impossible')
    assert aces.startswith('The line "Aces" of Flutter can never be hit: it is always beaten')
    assert [line.one_in for line in odds.returns.lines] == [None, pytest.approx(17), None]


@pytest.mark.parametrize(
    ("peek", "blackjacks", "aces"), [("never", 128, 204), ("ace", 64, 140), ("ace-and-ten", 0, 140)]
)
def test_a_bet_after_the_deal_never_meets_a_blackjack_that_the_peek_finds(peek, blackjacks, aces):
    lines = {"Blackjack": (1, {"dealer_blackjack": True})}
    odds = analysed(lines, "dealer-first-two", {"peek": peek}, after_deal={})
    open_deals = 52 * 51 - (128 - blackjacks)
    assert odds.returns.hit_rate == pytest.approx(blackjacks / open_deals)
    assert odds.upcard_chances["A"] == pytest.approx(aces / open_deals)
    assert any("peek" in note for note in odds.notes) == (peek != "never")


def test_a_push_that_depends_on_play_is_noted():
    (note,) = analysed({"Pair": (9, {"same_rank": True})}, pushes_if_seat_busts_with=30).notes
    assert "busts with 30" in note


def test_one_card_named_by_suit_takes_a_quarter_of_the_busts_of_any_length():
    hearts = [card for card in DECK if card.suit == "h"]
    any_bust, heart_third = (
        analysed({"Bust": (1, {"bust": True, **when})}, "dealer-hand").returns.hit_rate
        for when in ({}, {"nth": {3: hearts}})
    )
    assert heart_third == pytest.approx(any_bust / 4, rel=1e-12)


@pytest.mark.parametrize("decks", [1, 6])
def test_a_bust_beside_suited_cards_follows_from_one_beside_a_pair(decks):
    def bust_beside(**seat):
        lines = {"Bust": (1, {"bust": True, "seat": seat})}
        return analysed(lines, "dealer-hand", {"decks": decks}).returns.hit_rate

    pair, unlike = bust_beside(same_rank=True), bust_beside(same_rank=False)
    suited = unlike / 4 + pair * (decks - 1) / (4 * decks - 1)
    assert bust_beside(same_suit=True) == pytest.approx(suited, rel=1e-12)


@pytest.mark.parametrize(
    "also",
    [{"last": "K/red-9"}, {"nth": {2: "6h"}}, {"upcard_rank_matches": 1}, {"includes": "Th"}],
    ids=str,
)
def test_the_seats_colours_count_the_same_when_the_dealer_is_dealt_each_card(also, monkeypatch):
    short = {"count": {"max": 3}, "upcard": "6 9 A"}
    lines = {
        "Red": (9, {**short, **also, "seat": {"colour": "red", "total": {"min": 17}}}),
        "Black": (2, {**short, "bust": True, "seat": {"colour": "black"}}),
        "Against 21": (1, {**short, "dealer_blackjack": True, "seat": {"same_colour": True}}),
    }
    apart = analysed(lines, "dealer-hand").returns
    monkeypatch.setattr(LineMatcher, "with_seat_apart", lambda _: None)
    assert apart == analysed(lines, "dealer-hand").returns
    assert all(line.probability for line in apart.lines)


@pytest.mark.slow
def test_a_bet_on_four_cards_is_analysed_however_many_deals_it_tells_apart():
    lines = {card: (5, {"includes": card}) for card in DECK}
    found = analysed(lines, "seat-and-dealer").returns
    # A line is paid when no earlier card is among the four, and its own is.
    none_of = [comb(52 - cards, 4) / comb(52, 4) for cards in range(53)]
    expected = [before - after for before, after in pairwise(none_of)]
    assert [line.probability for line in found.lines] == pytest.approx(expected, rel=1e-9)


def test_a_bet_that_tells_too_many_hands_apart_is_refused_by_name():
    lines = {card: (1, {"includes": card}) for card in DECK}
    with pytest.raises(CutcardError, match=f'"Flutter" tells more than {MAX_HANDS:,} hands apart'):
        analysed(lines, "dealer-hand")


@pytest.mark.parametrize(("game", "hint"), [("quantum", r"mean 21\+3"), ("classic", "it has none")])
def test_a_bet_that_the_game_does_not_offer_is_refused(game, hint):
    with pytest.raises(CutcardError, match=hint):
        analyse_side_bet(load_game(game), "21-3")
