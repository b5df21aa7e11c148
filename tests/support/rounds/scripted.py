"""Plays a round from one line of cards and one of actions."""

import pytest

from cutcard import Bet, Refusal, deal, load_game, play


def played(shoe, actions="", game="classic", *, seats=(1,), bets=(), reveal="", **rules):
    """1000 on each seat. The shoe goes: each seat, the up-card, each seat, the hole card."""
    mains = [Bet("main", 1000, seat) for seat in seats]
    round = deal(load_game(game, rules), [*mains, *bets], shoe, reveal)
    for action in filter(None, actions.split(",")):
        round = play(round, action)
    return round


def net(*arguments, **options):
    round = played(*arguments, **options)
    assert round.finished
    assert round.cards_dealt == len(round.shoe), "the round left stacked cards unused"
    return round.net


def refused(round, action):
    with pytest.raises(Refusal) as caught:
        play(round, action)
    return caught.value


def hands(round):
    return [" ".join(hand.cards) for hand in round.hands]


def event_types(round):
    return [event.type for event in round.events]
