"""Gives each seat its cards and moves, by playing it alone against the dealer's first two cards."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cutcard.engine.bets import Bet
from cutcard.engine.events import CardDealt, Ending
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.rules.cards import Card, total
from cutcard.rules.game import DEALER_STANDS_ON, MAIN, Game, Move
from cutcard.studies.exposure.staging import Seat, Staging
from cutcard.studies.school.cases import Case

_TRIES = 400
_ENOUGH = 40  # Cards, for nearly any seat.
_NOT_OF_A_HAND = (Move.DECLINE_ALL, Move.NO_MORE_BETS)


class Seating(NamedTuple):
    shoe: list[Card]
    moves: dict[int, list[str]]  # By seat, in the order that it is asked.


def middle_seat(game: Game) -> int:
    return (game.seats + 1) // 2


def seat_players(game: Game, case: Case, seats: Sequence[int], own: int, random: Random) -> Seating:
    """`own` is the seat that the case is about."""
    left = Counter(game.deck * game.decks) - Counter(case.dealer)
    played = {}
    for seat in sorted(seats, key=lambda seat: seat != own):
        if seat == own and case.seat:
            alone = Staging(case.dealer, (case.seat,)).play(game, [game.step(MAIN)])
        else:
            ending = Ending.BLACKJACK if seat == own and case.has_blackjack else None
            alone = _search(
                game, case.dealer, left, Ending.BUST if case.all_bust else ending, random
            )
        round, actions = alone
        cards = tuple(event.card for event in round.events if isinstance(event, CardDealt))
        played[seat] = Seat(cards), [each for each in actions if each not in _NOT_OF_A_HAND]
        left -= Counter(cards)
    staging = Staging(case.dealer, tuple(played[seat][0] for seat in sorted(seats)))
    return Seating([*staging.shoe, *_pile(game, left, random)], {s: played[s][1] for s in seats})


def _pile(game: Game, left: Counter[Card], random: Random) -> list[Card]:
    """As at a real table, spare decks stand behind a small shoe."""
    cards = list(left.elements())
    return [*random.sample(cards, min(len(cards), _ENOUGH)), *game.deck * 3]


def _search(
    game: Game, dealer: Sequence[Card], left: Counter[Card], ending: Ending | None, random: Random
) -> tuple[Round, list[str]]:
    for _ in range(_TRIES):
        first, second, *rest = _pile(game, left, random)
        shoe = [first, dealer[0], second, dealer[1], *rest]
        round, actions = _played(deal(game, [Bet(MAIN, game.step(MAIN), 1)], shoe))
        if not ending or all(hand.ending is ending for hand in round.hands):
            break
    return round, actions


def _played(round: Round) -> tuple[Round, list[str]]:
    actions = []
    while not round.finished:
        actions.append(_by_habit(round))
        round = play(round, actions[-1])
    return round, actions


def _by_habit(round: Round) -> str:
    """As people play, which needs no solver."""
    wanted: list[Move] = []
    if hand := round.next_hand:
        (points, soft), is_weak = total(hand.cards), 2 <= round.upcard.points <= 6
        habits = {
            Move.SURRENDER: points == 16 and not (soft or is_weak),
            Move.RESCUE: points < DEALER_STANDS_ON and not is_weak,
            Move.SPLIT: hand.cards[0].points in (1, 8) or (is_weak and points not in (10, 20)),
            Move.DOUBLE: points == 11 or (is_weak and points in (9, 10)),
            Move.HIT: points < (18 if soft else 12 if is_weak else DEALER_STANDS_ON),
        }
        wanted = [move for move, holds in habits.items() if holds]
    legal = legal_actions(round)
    return next(m for m in (*wanted, Move.PLAY_ON, Move.STAND, *_NOT_OF_A_HAND) if m in legal)
