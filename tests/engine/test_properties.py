"""What holds in every round, whatever the rules."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from random import Random
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from cutcard import Refusal, deal, legal_actions, play, player_view
from cutcard.engine.actions import Action
from cutcard.engine.events import Ending, Event, Reason, Staked
from cutcard.rules.cards import DECK
from cutcard.rules.game import Move
from cutcard.rules.summary import TABLE_KEYS
from tests.support.rounds.naive_conditions import best, value
from tests.support.rounds.oracle import Oracle
from tests.support.rounds.random_rounds import (
    random_round,
    random_variant_round,
    random_variant_rounds,
    seeded,
)
from tests.support.rounds.random_rules import BETS_ON_PLAY, VARIANT_RULES


def test_the_random_rules_cover_every_table_key():
    assert {*VARIANT_RULES, "lines", "seats"} == TABLE_KEYS


@seeded
@given(random_variant_rounds())
def test_cards_are_conserved(played):
    for round in played.states:
        on_table = [card for hand in round.hands for card in hand.cards] + list(round.dealer)
        assert Counter(on_table) == Counter(round.shoe[: round.cards_dealt])
    assert Counter(e.card for e in round.events if hasattr(e, "card")) == Counter(on_table)


@seeded
@given(random_variant_rounds())
def test_every_stake_is_settled_exactly_once_in_whole_units(played):
    round = played.states[-1]
    staked, settled = Counter(), Counter()
    for event in round.events:
        if isinstance(event, Staked):
            staked[event.seat, event.bet] += event.amount
    for event in round.settlements:
        settled[event.seat, event.bet] += event.stake
        assert (type(event.stake), type(event.returned)) == (int, int)
        assert event.returned >= 0
    assert staked == settled
    assert len({(s.seat, s.bet, s.hand) for s in round.settlements}) == len(round.settlements)
    assert sum(round.net.values()) == round.returned - round.staked


def accepted(round, action):
    try:
        play(round, action)
    except Refusal:
        return False
    return True


@seeded
@given(random_variant_rounds())
def test_the_legal_actions_and_offers_are_exactly_those_accepted(played):
    for round in played.states:
        view = player_view(round)
        seats = [seat for seat in range(7) if accepted(round, Action("bust-bonus", seat, 1))]
        moves = [move for move in Move if accepted(round, move)]
        assert list(view.legal) == moves + ["bust-bonus"] * bool(seats)
        assert bool(view.legal) is not round.finished
        assert [offer.seat for offer in view.offers] == seats
        for offer in view.offers:
            assert accepted(round, Action(offer.bet, offer.seat, offer.max))
            assert not accepted(round, Action(offer.bet, offer.seat, offer.max + 1))


@seeded
@given(random_variant_rounds(), st.sampled_from(DECK), st.data())
def test_a_view_never_depends_on_a_hidden_card(played, any_card, data):
    steps = data.draw(st.integers(0, max(len(played.actions) - 1, 0)))
    round = played.states[steps]
    if round.finished:
        return
    is_hidden = not round.game.dealer_cards_face_up
    # An ace and a king are always tried: only they can turn a hand into a dealer blackjack.
    for hole_card in ("As", "Kd", any_card) if is_hidden else round.dealer[1:]:
        if round.peeked and best([round.upcard, hole_card]) == 21:
            continue
        shoe = [*round.shoe[: round.cards_dealt], *reversed(round.shoe[round.cards_dealt :])]
        shoe[2 * len(round.seats) + 1] = hole_card
        other = deal(round.game, played.bets, shoe, played.reveal)
        assert player_view(reduce(play, played.actions[:steps], other)) == player_view(round)


@seeded
@given(random_variant_rounds())
def test_playing_leaves_the_earlier_round_as_it_was(played):
    first = played.states[0]
    fresh = deal(first.game, played.bets, first.shoe, played.reveal)
    for before, action in zip(played.states, played.actions, strict=False):
        assert before == fresh
        fresh = play(fresh, action)
        assert fresh.events[: len(before.events)] == before.events


def test_the_random_variants_reach_every_reason_ending_and_event():
    rounds = [random_variant_round(Random(seed)).states[-1] for seed in range(300)]
    reasons = {settled.reason for round in rounds for settled in round.settlements}
    assert reasons >= set(Reason) - {Reason.VOID, Reason.SEAT_BUST_PUSH}
    assert {hand.ending for round in rounds for hand in round.hands} == {None, *Ending}
    assert {type(event) for round in rounds for event in round.events} == set(get_args(Event))


def assert_agrees_with_the_oracle(played):
    round = played.states[-1]
    decisions = [
        (action.name, set(legal_actions(before)) - {"bust-bonus"})
        for before, action in zip(played.states, played.actions, strict=False)
        if action.name not in ("bust-bonus", "no-more-bets")
    ]
    shown = (item.split(":") for item in played.reveal.split())
    oracle = Oracle(
        round.game,
        stakes={bet.seat: bet.amount for bet in played.bets if bet.bet == "main"},
        shoe=round.shoe,
        multipliers={card: Fraction(times) for card, times in shown},
        moves=[move for move, _ in decisions],
        bet_on_dealer=any(bet.bet in ("bust-bonus", "break-the-house") for bet in round.bets),
    )
    assert [legal for _, legal in decisions] == oracle.choices
    assert [(hand.cards, hand.stake.cash, hand.stake.free) for hand in round.hands] == [
        (hand.cards, hand.cash, hand.free) for hand in oracle.hands
    ]
    assert round.dealer == oracle.dealer
    assert {k: n for k, n in round.net.items() if k.endswith(("main", "insurance"))} == oracle.net
    for bet in (bet for bet in played.bets if bet.bet in BETS_ON_PLAY):
        odds = oracle.side_bet(round.game.side_bets[bet.bet], bet.seat)
        assert round.net[f"{bet.seat}/{bet.bet}"] == bet.amount * odds


@seeded
@given(random_variant_rounds())
def test_play_and_settlement_agree_with_an_independent_dealer(played):
    assert_agrees_with_the_oracle(played)


def test_the_independent_dealer_agrees_on_rare_hands_too():
    seen = set()
    for seed in range(800):
        played = random_round(Random(seed))
        assert_agrees_with_the_oracle(played)
        round = played.states[-1]
        seen |= {settled.reason for settled in round.settlements}
        seen |= {
            (settled.reason, "multiplied") for settled in round.settlements if settled.multiplier
        }
        seen |= {(hand.ending, "split") for hand in round.hands if hand.from_split}
        seen |= {(hand.ending, "doubled") for hand in round.hands if hand.doubled}
        seen |= {("fourth hand", value(hand.cards[0])) for hand in round.hands if hand.index == 3}
    charlies = {("charlie", kind) for kind in ("multiplied", "split", "doubled")}
    of_play = set(Reason) - {Reason.VOID, Reason.RESCUE, Reason.BET_RETURNED}
    assert seen >= {*of_play, *charlies, ("blackjack", "multiplied"), ("fourth hand", 1)}
