"""Bets that depend on the play, against dealing out every round."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from cutcard import Bet, deal, legal_actions, load_game, play
from cutcard.maths.main_bet.advice import Question, solve_hand
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.side_bets.deals import NotExactError
from cutcard.maths.side_bets.played.bet import PlayedBet
from cutcard.rules.cards import Card
from tests.support.maths.played_bets import FREE, HAND, RESULT, SUITED, bet, with_bets

FEW_RANKS = {"removed_ranks": "2 3 4 6 7 9 T J Q", "decks": 1, "max_split_hands": 2}


def lines_paid(game, id):
    return {line.name: line.probability for line in analyse_side_bet(game, id).returns.lines}


def by_the_engine(game):
    """The chance of each bet and line. A card is tried at every rank if the round needs it."""
    bets = [Bet(id, 100, 1) for id in ("main", *game.side_bets)]
    shoe = Counter(Card(f"{card.rank}s") for card in game.deck * game.decks)
    dealer_matters = any(bet.asks_about_main_bet for bet in game.side_bets.values())
    paid, advice = Counter(), cache(lambda question: solve_hand(game, question))

    def best(round):
        legal = legal_actions(round)
        if "decline" in legal:
            return "decline"
        hand = next(hand for hand in round.hands if not hand.ending)
        dealer = round.dealer[: 1 + game.dealer_cards_face_up]
        pair = hand.cards[0] if hand.stake.split else None
        cards = (hand.cards[0], *sorted(hand.cards[1:]))
        asked = Question(cards, dealer, (), hand.stake, pair, bool(pair), "play-on" not in legal)
        return advice(asked).best

    def dealt(cards, chance):
        left = shoe - Counter(cards)
        order = (*cards, *sorted(left.elements(), key=lambda card: -card.points))
        round = deal(game, bets, suited(order))
        while not round.finished:
            round = play(round, best(round))
        to_seat = sum(len(hand.cards) for hand in round.hands)
        for place in range(len(cards), round.cards_dealt if dealer_matters else 2 + to_seat):
            for card in left.keys() - {order[place]}:
                if left[card]:
                    dealt((*order[:place], card), chance * left[card] / left.total())
            chance *= left[order[place]] / left.total()
            left[order[place]] -= 1
        paid.update({(each.bet, each.line): chance for each in round.settlements})

    dealt((), 1.0)
    return paid


def suited(cards):
    """So that no card has more copies than the decks."""
    return [Card(c.rank + "shdc"[cards[:n].count(c) % 4]) for n, c in enumerate(cards)]


@pytest.mark.parametrize(
    ("game", "rules", "bets"),
    [
        (
            "free-bet",
            {"peek": "ace", "removed_ranks": "2 3 4 7 8 9 T J Q", "charlie": 3},
            {"hand": HAND, "free": FREE},
        ),
        ("double-exposure", {"charlie": 3}, {"hand": HAND}),
        (
            "free-bet",
            {"max_split_hands": 1, "surrender": "early", "rescue": True, "max_doubles": 2},
            {"result": RESULT},
        ),
        ("european", {"max_split_hands": 1, "charlie": 4}, {"result": RESULT, "hand": HAND}),
    ],
)
def test_each_line_is_paid_as_often_as_the_engine_pays_it(game, rules, bets):
    game = with_bets(game, bets, **FEW_RANKS | rules)
    paid = by_the_engine(game)
    for id in bets:
        found = lines_paid(game, id)
        assert found == pytest.approx({name: paid[id, name] for name in found}, abs=1e-12)
        assert sum(map(bool, found.values())) > 3


@cache
def split(pairs, doubles, others, waiting=2, hands=2):
    """The chance of each number of further free stakes, from so many cards of each use."""
    if not waiting:
        return np.eye(8)[0]
    doubled = split(pairs, doubles - 1, others, waiting - 1, hands) if doubles else np.zeros(8)
    plain = split(pairs, doubles, others - 1, waiting - 1, hands)
    if hands < 4:
        paired = np.roll(split(pairs - 1, doubles, others, waiting + 1, hands + 1), 1)
    else:
        paired = split(pairs - 1, doubles, others, waiting - 1, hands)
    ways = pairs * paired + doubles * np.roll(doubled, 1) + others * plain
    return ways / (pairs + doubles + others)


def pot_of_gold(gone=None):
    """[free stakes], for one who takes every one. Only the first two cards of a hand matter."""
    shoe = Counter(dict.fromkeys(range(1, 10), 24) | {10: 96}) - Counter([gone])
    found = np.zeros(8)

    def draws(left):
        return [(card, n / left.total(), left - Counter([card])) for card, n in left.items()]

    def is_free_double(one, other):
        return 1 not in (one, other) and 9 <= one + other <= 11

    for first, a, three in draws(shoe):
        for second, b, two in draws(three):
            for up, c, one in draws(two):
                for hole, d, left in draws(one):
                    if {up, hole} == {1, 10}:
                        found[0] += a * b * c * d
                    elif first == second and first not in (5, 10):
                        doubles = sum(n for card, n in left.items() if is_free_double(first, card))
                        more = split(left[first], doubles, left.total() - left[first] - doubles)
                        found += a * b * c * d * np.roll(more, 1)
                    else:
                        found[int(is_free_double(first, second))] += a * b * c * d
    return found.tolist()


def test_pot_of_gold_has_the_published_chance_of_none_and_the_rest_as_counted():
    played = PlayedBet(game := load_game("free-bet"), game.side_bets["pot-of-gold"])
    assert 1 - sum(played.chances().values()) == pytest.approx(0.838228071, abs=5e-10)
    for card in (None, Card("4d")):
        found = [chance for _, chance in sorted(played.chances(card).items(), reverse=True)]
        assert found == pytest.approx(pot_of_gold(card and card.points)[1:], rel=1e-10)


def test_a_line_that_best_play_never_reaches_is_not_called_impossible():
    game = with_bets("classic", {"bet": bet("seat-hand", low={"total": 8})}, peek="never")
    odds = analyse_side_bet(game, "bet")
    assert odds.warnings == ('The line "low" of Played is never paid at best play.',)
    assert (odds.returns.ev, odds.returns.ev_error, odds.returns.rounds) == (-1, 0, 0)


@pytest.mark.parametrize(
    ("game", "rules", "played", "reason"),
    [
        ("quantum", {}, HAND, "multiplier cards"),
        ("classic", {}, SUITED, "suit, rank or order"),
        ("classic", {}, bet("seat-hand", ten={"last": "ten-value"}), "suit, rank or order"),
        ("classic", {}, bet("dealer-hand", bad={"total": 21, "main_bet": "lose"}), "dealer's"),
        ("european", {}, RESULT, "all the hands of a split"),
        ("free-bet", FEW_RANKS, bet("seat-hand", a={"free_stakes": 1, "total": 21}), "others'"),
        ("free-bet", FEW_RANKS | {"double_when": {}, "free_double_when": {}}, FREE, "three cards"),
    ],
)
def test_a_bet_that_cannot_be_exact_says_why(game, rules, played, reason):
    with pytest.raises(NotExactError, match=reason):
        analyse_side_bet(with_bets(game, {"bet": played}, **rules), "bet")
