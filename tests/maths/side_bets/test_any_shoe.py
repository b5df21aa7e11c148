"""A side bet's worth from a shoe that has been dealt down, against dealing each card in turn."""

import tomllib
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from cutcard import load_game
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.maths.side_bets.any_shoe import SideBetEv
from cutcard.rules.cards import DECK, read_cards
from cutcard.rules.conditions import Evidence
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks
from tests.support.rounds.naive_conditions import best
from tests.support.rounds.rule_data import OTHER_SIDE_BETS, SIDE_BET_LIBRARY, document

BETS = load_game(SIDE_BET_LIBRARY).side_bets | {
    id: Game(id="test", name="Test", side_bets={id: bet}).side_bets[id]
    for source in (tomllib.loads(OTHER_SIDE_BETS.read_text("utf-8")), document("bust-bonus"))
    for id, bet in source["side_bets"].items()
}
QUICK = ["bust-it", "lucky-ladies", "blazing-7s", "royal-20s", "up-card", "early-insurance"]
# Rich in what the bets pay for. None can run out before the dealer stands and a seat is dealt.
SHOES = ["8h 8h 8d 7h 6h Kh Qh", "Qh Qh As Ad Ks Jc 9s", "7d 7d 7d 7s Ah 9d Kc"]


def dealer_hands(game, bet, cards, left):
    if len(cards) > 1 and not (bet.looks_at is Looks.DEALER_HAND and game.dealer_draws_to(cards)):
        yield cards, left, 1
        return
    for place, card in enumerate(left):
        rest = left[:place] + left[place + 1 :]
        for hand, after, chance in dealer_hands(game, bet, (*cards, card), rest):
            yield hand, after, chance / len(left)


def dealt_out(game, bet, shoe, showing=()):
    deals = Counter()
    for dealer, left, chance in dealer_hands(game, bet, (), shoe):
        blackjack = best(dealer[:2]) == 21
        if dealer[: len(showing)] == showing and not (bet.after_deal and blackjack):
            for seat in permutations(left, 2):
                cards = (*seat, *dealer) if bet.looks_at.at_seat else dealer
                evidence = Evidence(cards[: bet.looks_at.card_count], seat, dealer[0], blackjack)
                deals[evidence] += chance / len(left) / (len(left) - 1)
    prizes = ((bet.best_prize(evidence), chance) for evidence, chance in deals.items())
    return sum(chance * (prize.odds.profit if prize else -1) for prize, chance in prizes) / sum(
        deals.values()
    )


def copies(cards):
    return np.array([[cards.count(card) for card in DECK]], float)


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=() if id in QUICK else pytest.mark.slow) for id in BETS]
)
def test_any_shoe_is_worth_what_dealing_it_out_gives(id):
    bet = BETS[id]
    game = Game(id="test", name="Test", dealer_hits_soft_17=True, side_bets={id: bet})
    worth = SideBetEv(game, bet)
    fresh = analyse_side_bet(game, id).returns.ev
    assert worth.ev(copies(DECK * game.decks))[0] == pytest.approx(fresh, abs=1e-12)
    for shoe in map(read_cards, SHOES):
        assert worth.ev(copies(shoe))[0] == pytest.approx(dealt_out(game, bet, shoe))
        for upcard in shoe[::3] if bet.after_deal else ():
            found = worth.ev(copies(shoe), copies([upcard]))[0]
            assert found == pytest.approx(dealt_out(game, bet, shoe, (upcard,)))


@pytest.mark.parametrize("removed", ["T", "A", "T J Q K"])
@pytest.mark.parametrize("id", ["lucky-ladies", "early-insurance", "bust-it"])
def test_a_fresh_short_shoe_is_worth_what_the_analyser_says(id, removed):
    game = Game(id="test", name="Test", removed_ranks=removed, side_bets={id: BETS[id]})
    (ev,) = SideBetEv(game, BETS[id]).ev(copies(game.deck * game.decks))
    assert ev == pytest.approx(analyse_side_bet(game, id).returns.ev, abs=1e-12)


@pytest.mark.parametrize("id", ["bust-bonus", "colour-bust"])
def test_a_bet_placed_with_both_cards_face_up_goes_by_both(id):
    rules = {"dealer_cards_face_up": True, "removed_ranks": "2 3 4 5 9 T J"}
    game = Game(id="test", name="Test", side_bets={id: BETS[id]}, **rules)
    worth, shoe = SideBetEv(game, BETS[id]), read_cards("8h 8h 8d 7h 6h Kh Qs Ad")
    fresh = analyse_side_bet(game, id).returns.ev
    assert worth.ev(copies(game.deck * game.decks))[0] == pytest.approx(fresh, abs=1e-12)
    for showing in map(read_cards, ["8h 8h", "8h 8d", "6h Kh", "Qs 6h", "Kh Qs", "Kh"]):
        (found,) = worth.ev(copies(shoe), *(copies([card]) for card in showing))
        assert found == pytest.approx(dealt_out(game, BETS[id], shoe, showing))
