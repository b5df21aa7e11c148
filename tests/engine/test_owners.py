"""Seats with owners: each player answers for their own, and the cards and money are as ever."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutcard import Bet, Refusal, deal, legal_actions, load_game, play, player_view
from cutcard.engine.actions import Action
from cutcard.engine.golden_chip import with_golden_chips
from cutcard.engine.view import own_view
from cutcard.engine.void import voided
from cutcard.house.tables.round_store import StoredView
from cutcard.rules.game import Move
from tests.support.rounds.random_rounds import APPETITE, random_variant_round, seeded

PLAYERS = (1, 2, 3)


def shared_round(random):
    """Its states, with the players taking their turns in any order that is open to them."""
    alone = random_variant_round(random)
    first = alone.states[0]
    owners = {seat: random.choice(PLAYERS) for seat in first.seats}
    bets = [replace(bet, player=owners[bet.seat]) for bet in alone.bets if bet.seat]
    once = [bet for bet in alone.bets if not bet.seat]
    bets += [replace(bet, player=each) for bet in once for each in set(owners.values())]
    states = [deal(first.game, bets, first.shoe, alone.reveal)]
    while not (round := states[-1]).finished:
        choices = [(name, each) for each in PLAYERS for name in legal_actions(round, each)]
        ((name, player),) = random.choices(choices, [APPETITE.get(name, 1) for name, _ in choices])
        offers = [o for o in own_view(player_view(round), player).offers if o.bet == name]
        placed = (random.choice(offers).seat, 1) if offers else ()
        states.append(play(round, str(Action(name, *placed, player=player))))
    return states


shared_rounds = st.integers(0, 2**32).map(Random).map(shared_round)


def is_accepted(round, action):
    try:
        play(round, action)
    except Refusal:
        return False
    return True


@seeded
@given(shared_rounds)
def test_each_player_is_offered_exactly_what_they_may_do_and_only_on_their_own_seats(states):
    for round in states:
        view = player_view(round)
        assert StoredView(StoredView.of(view).packed).view == view
        assert bool(view.turns) is not round.finished
        for player in PLAYERS:
            own = own_view(view, player)
            moves = [move for move in Move if is_accepted(round, Action(move, player=player))]
            bets = (Action("bust-bonus", seat, 1, player) for seat in round.seats)
            seats = [bet.seat for bet in bets if is_accepted(round, bet)]
            assert list(own.legal) == moves + ["bust-bonus"] * bool(seats)
            assert list(own.legal) == legal_actions(round, player)
            assert [offer.seat for offer in own.offers] == seats
            assert set(seats) <= set(view.seats_of(player))
        assert not any(is_accepted(round, Action(move)) for move in Move)


@seeded
@given(shared_rounds)
def test_every_stake_is_settled_once_to_the_player_who_made_it_or_is_returned_by_a_void(states):
    for view in (player_view(states[-1]), voided(player_view(states[len(states) // 2]))):
        staked, settled = Counter(), Counter()
        owners = {bet.seat: bet.player for bet in states[0].bets if bet.seat}
        for event in view.events:
            if event.type in ("staked", "settled"):
                assert event.player == owners.get(event.seat, event.player) != 0
                sums, amount = (staked, "amount") if event.type == "staked" else (settled, "stake")
                sums[event.player, event.seat, event.bet] += getattr(event, amount)
        assert +staked == +settled
        assert sum(own_view(view, player).returned for player in PLAYERS) == view.returned


def two_players(shoe, game="classic", **rules):
    bets = [Bet("main", 100, seat, player) for seat, player in ((1, 1), (2, 2), (3, 1))]
    return deal(load_game(game, rules), bets, shoe)


def asked(round, kind):
    return [event.seat for event in round.events if event.type == kind]


def test_early_surrender_goes_to_all_at_once_and_no_question_is_put_twice():
    round = two_players("Ts Th Tc Kd 6s 6h 6c 7d", surrender="early")
    assert asked(round, "surrender-offered") == [1, 2]
    round = play(play(round, "2: surrender"), "1: play-on")
    assert asked(round, "surrender-offered") == [1, 2, 3]
    assert (legal_actions(round, 1), legal_actions(round, 2)) == (["surrender", "play-on"], [])
    assert round.net == {"2/main": -50}


def test_the_last_call_waits_for_each_player_and_takes_bets_until_the_hole_card_shows():
    round = two_players("Ts Th Tc 6d 9s 9h 9c Td Kd", "bust-bonus")
    for action in ("1: stand", "2: stand", "1: stand", "1: no-more-bets"):
        round = play(round, action)
    assert (round.finished, legal_actions(round, 1)) == (False, ["bust-bonus"])
    round = play(round, "1: bust-bonus 3 100")
    assert not round.finished
    assert play(round, "2: bust-bonus 2 100").finished


def test_each_player_can_stake_a_golden_chip_in_one_round():
    round = two_players("Ts Th Tc 7d 9s 7h 6c Td")
    for action in ("1: stand", "2: stand", "1: stand"):
        round = play(round, action)
    view = with_golden_chips(player_view(round), [1, 2])
    money = [(own.staked, own.returned) for own in (own_view(view, 1), own_view(view, 2))]
    assert money == [(100, 100), (0, 0)]


@pytest.mark.parametrize(
    ("bets", "code"),
    [
        ([Bet("main", 100, 1, 1), Bet("players-pair", 100, 1, 2)], "not-your-seat"),
        ([Bet("main", 100, 1, 1), Bet("dealers-pair", 100, None, 2)], "no-main-bet"),
        ([Bet("main", 100, 1, 1), Bet("main", 100, 2)], "no-such-player"),
    ],
)
def test_a_seat_has_one_owner_and_every_player_a_main_bet(bets, code):
    with pytest.raises(Refusal) as refusal:
        deal(load_game("quantum"), bets, "Ts Th 7d 9s 7h Td")
    assert refusal.value.code == code
