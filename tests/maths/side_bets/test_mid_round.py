"""A bet's value in mid-round, against dealing out every order of the cards that are left."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from cutcard import Bet, Refusal, deal, legal_actions, load_game, play
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.side_bets.mid_round import MidRoundBet
from cutcard.rules.cards import DECK, Card, read_cards
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks
from tests.maths.side_bets.test_brute_force import TESTS, random_test

SEAT = read_cards("8h 9c")


def by_the_engine(game, bet, upcard, unseen, drawn=()):
    """The profit on one unit and the chance of a win, each times the chance that the bet is open.

    The engine deals, and asks for another card by refusing. The seat stands.
    """
    try:
        round = deal(game, [Bet("main", 2, 1)], [SEAT[0], upcard, SEAT[1], *drawn])
        if "decline" in legal_actions(round):
            round = play(round, "decline")
        if round.finished:
            return 0, 0, 0
        for action in (f"{bet} 1 1", "stand"):
            round = play(round, action)
    except Refusal as refusal:
        assert refusal.code == "shoe-empty"  # noqa: PT017
        left = unseen - Counter(drawn)
        branches = [
            [Fraction(n, left.total()) * x for x in by_the_engine(game, bet, upcard, unseen, more)]
            for card, n in left.items()
            for more in [(*drawn, card)]
        ]
        return tuple(map(sum, zip(*branches, strict=True)))
    profit = round.net[f"1/{bet}"]
    return profit, int(profit > 0), 1


def check(game, bet, upcard, unseen):
    profit, wins, is_open = by_the_engine(game, bet, upcard, unseen)
    worth = MidRoundBet(game, game.side_bets[bet], upcard).worth(
        unseen, SEAT, game.peeks_under(upcard)
    )
    assert worth == (profit / is_open, wins / is_open)
    return worth


@pytest.mark.parametrize(
    ("upcard", "unseen", "peek"),
    [
        ("8h", "8h 8h 8h 8d 6h Kh Ks 5c Ad", "ace-and-ten"),
        ("As", "Ks Kh Kh 5s 6s 6d 9s 9s", "ace-and-ten"),
        ("As", "Ks Kh Kh 5s 6s 6d 9s 9s", "never"),
        ("Qd", "Ad Ah 6d 6d 2d Td Tc 7s", "ace-and-ten"),
        ("Qd", "Ad Ah 6d 6d 2d Td Tc 7s", "ace"),
        ("6c", "Ac Ac Tc Td 9c 5h 5c 8s", "ace-and-ten"),
    ],
)
def test_bust_bonus_is_worth_exactly_what_the_engine_pays(upcard, unseen, peek):
    game = load_game("bust-bonus", {"peek": peek})
    worth = check(game, "bust-bonus", Card(upcard), Counter(read_cards(unseen)))
    assert 0 < worth.wins < 1


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("looks_at", [Looks.DEALER_HAND, Looks.DEALER_FIRST_TWO])
def test_so_is_a_bet_on_any_condition(test, looks_at):
    rng = random.Random(f"{test} {looks_at}")
    upcard = Card(rng.choice(["8h", "8s", "9c", "Kd", "Ah"]))
    pile = read_cards("Ad 4h 6h 7c 8h Ts Kd")
    lines = []
    for index in range(3):
        cards = (upcard, *rng.sample(pile, 2))[: looks_at.card_count]
        tests = {test, rng.choice(TESTS)} if index else {test}
        when = {each: random_test(rng, each, cards, upcard, looks_at) for each in sorted(tests)}
        lines.append({"name": str(index), "pays": rng.randint(0, 9), "when": when})
    bet = {"name": "Random", "looks_at": looks_at, "after_deal": {}, "lines": lines}
    peek = rng.choice(["never", "ace-and-ten"])
    game = Game(id="test", name="Test", peek=peek, side_bets={"bet": bet})
    check(game, "bet", upcard, Counter([*pile, rng.choice(pile)]))


@pytest.mark.parametrize("dealer", ["8h 8h", "8h 6d", "6h Kh", "As 5s", "Kh Qh"])
def test_with_both_cards_face_up_it_goes_by_the_second_too(dealer):
    game = load_game("bust-bonus", {"dealer_cards_face_up": True, "peek": "never"})
    upcard, hole = read_cards(dealer)
    unseen = Counter(read_cards("8h 8h 8d 6h 6s Kh Ks 5c Ad"))
    profit, wins, _ = by_the_engine(game, "bust-bonus", upcard, unseen + Counter([hole]), (hole,))
    dealer_bet = MidRoundBet(game, game.side_bets["bust-bonus"], upcard)
    assert dealer_bet.worth(unseen, SEAT, False, (hole,)) == (profit, wins)


@pytest.mark.parametrize("rank", "AT")
def test_with_only_the_upcard_seen_it_is_the_par_sheets_figure(rank):
    game, upcard = load_game("bust-bonus"), Card(f"{rank}h")
    unseen = Counter(DECK * 6) - Counter([upcard])
    dealer_bet = MidRoundBet(game, game.side_bets["bust-bonus"], upcard)
    worth = dealer_bet.worth(unseen, SEAT, game.peeks_under(upcard))
    expected = analyse_side_bet(game, "bust-bonus").by_upcard[rank]
    assert tuple(map(float, worth)) == pytest.approx((expected.ev, expected.hit_rate), abs=1e-12)


def test_a_bet_that_tells_too_many_hands_apart_has_no_value():
    lines = [{"name": card, "pays": 1, "when": {"includes": card}} for card in DECK[:26]]
    bet = {"name": "Fussy", "looks_at": "dealer-hand", "after_deal": {}, "lines": lines}
    game = Game(id="test", name="Test", side_bets={"bet": bet})
    dealer_bet = MidRoundBet(game, game.side_bets["bet"], Card("2s"))
    assert dealer_bet.worth(Counter(DECK * 6), SEAT, peeked=False) is None
