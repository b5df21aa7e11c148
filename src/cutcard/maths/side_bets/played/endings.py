"""Every way for one hand to end, down to the value of the card that busts it."""

from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled.classed_game import BUST, GIVEN_UP
from cutcard.maths.compiled.dealer_hands import DEALER_BLACKJACK
from cutcard.maths.compiled.tables import FREE_DOUBLE, PLAIN
from cutcard.maths.hands import ACE, CARD_KEYS, POINTS, TEN, VALUES, counts_of
from cutcard.maths.main_bet.kernels.drawing import DOUBLE, GIVE_UP, HIT
from cutcard.maths.main_bet.solver import Play, Situation, Solver
from cutcard.rules.cards import BLACKJACK


class Endings(NamedTuple):
    """Arrays run [ending]."""

    chance: Floats
    key: Ints  # Of the hand's cards.
    free_stakes: Ints
    profit: Floats
    dealer_blackjack: Bools


class _Hands(NamedTuple):
    """Finished ones, before the dealer's outcome is known. Arrays run [hand]."""

    up: Ints
    key: Ints
    layer: Ints
    row: Ints
    chance: Floats  # [hand, outcome]


def makes_blackjack(solver: Solver) -> Bools:
    """[up, value]: whether the dealer has one if the next card is that."""
    starts = solver.faces.value[solver.ups].tolist()
    return np.array([[{*[*up, v][:2]} == {ACE, TEN} for v in range(VALUES)] for up in starts])


def played_endings(solver: Solver, situation: Situation, play: Play, starts: Floats) -> Endings:
    """Of the hands that begin as `starts` [up, slot], in rounds that no peek ends."""
    reach, states = solver.follow(situation, play, starts)[0], solver.states
    layer, state, up = np.nonzero(reach)
    chance, action = reach[layer, state, up], play.choices[up, layer, state, 0]
    key, row = solver.model.hands.keys[states.hand[state]], states.row[states.hand[state]]

    ladder = solver.model.compiled.ladder(situation.stake)
    is_free = np.sign(ladder.moves[layer, row, solver.starts[up]] & FREE_DOUBLE)
    layer = np.where(action == DOUBLE, ladder.doubled[layer, is_free], layer)
    met, places = np.unique(state, return_inverse=True)
    dealer = solver.dealer_odds(situation, met)[up, places]
    row = np.where(action == GIVE_UP, GIVEN_UP, row)
    hands = _Hands(up, key, layer, row, chance[:, None] * dealer)

    draws = (action == HIT) | (action == DOUBLE)
    stood, drew = (_Hands(*(column[which] for column in hands)) for which in (~draws, draws))
    busts = _busts(solver, situation, drew)
    ended = _Hands._make(map(np.concatenate, zip(stood, busts, strict=True)))
    ended.chance[solver.peeks[ended.up], DEALER_BLACKJACK] = 0
    return _against_dealer(solver, situation, ended)


def unplayed_endings(solver: Solver, play: Play, dealt: Floats) -> Endings:
    """Of the first two cards, `dealt` [up, slot], when a dealer blackjack ends the round."""
    up, slot = np.nonzero(dealt)
    hand, situation = solver.states.hand[play.states[slot]], Situation()
    early = solver.model.compiled.asks_early[solver.starts[up]]
    row = np.where(early & (play.action[up, slot, 0] == GIVE_UP), GIVEN_UP, solver.states.row[hand])
    chance = np.zeros((len(up), DEALER_BLACKJACK + 1))
    chance[:, DEALER_BLACKJACK] = (dealt * solver.peeked(situation, play.states))[up, slot]
    hands = _Hands(up, solver.model.hands.keys[hand], np.zeros_like(up), row, chance)
    return _against_dealer(solver, situation, hands)


def _busts(solver: Solver, situation: Situation, hands: _Hands) -> _Hands:
    """Only a blackjack changes what a bust loses, so one other outcome stands for the rest."""
    held, of_value = counts_of(hands.key), solver.faces.value[:, None] == np.arange(VALUES)
    elsewhere = situation.elsewhere * (np.arange(VALUES) == situation.pair)
    left = np.maximum((solver.left() @ of_value)[hands.up] - elsewhere - held, 0)
    hand, value = np.nonzero((left > 0) & ((held @ POINTS)[:, None] + POINTS > BLACKJACK))
    cards, needed = left.sum(axis=1)[hand], makes_blackjack(solver)[hands.up]
    drawn = hands.chance.sum(axis=1)[hand] * left[hand, value] / cards
    blackjack = ((left * needed).sum(axis=1)[hand] - needed[hand, value]) / (cards - 1)
    chance = np.zeros((len(hand), hands.chance.shape[1]))
    chance[:, DEALER_BLACKJACK], chance[:, -1] = drawn * blackjack, drawn * (1 - blackjack)
    key, rows = hands.key[hand] + CARD_KEYS[value], np.full(len(hand), BUST)
    return _Hands(hands.up[hand], key, hands.layer[hand], rows, chance)


def _against_dealer(solver: Solver, situation: Situation, hands: _Hands) -> Endings:
    ladder = solver.model.compiled.ladder(situation.stake)
    hand, outcome = np.nonzero(hands.chance)
    up, key, layer, row = (column[hand] for column in hands[:-1])
    return Endings(
        hands.chance[hand, outcome],
        key,
        np.array([stake.free for stake in ladder.stakes])[layer],
        ladder.profit[layer, row, solver.starts[up], PLAIN, outcome],
        outcome == DEALER_BLACKJACK,
    )
