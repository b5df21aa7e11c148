"""Rounds that are set up to show something, and what the engine makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.rules.cards import Card
from cutcard.rules.game import INSURANCE, MAIN, Game, Move
from cutcard.rules.multipliers import Reveal

_IDLE = (Move.PLAY_ON, Move.DECLINE_ALL, Move.STAND, Move.NO_MORE_BETS)


@dataclass(frozen=True)
class WinningRound:
    """A round as `cutcard deal` takes it, and what the engine makes of it."""

    reveal: str
    shoe: tuple[Card, ...]
    bets: tuple[Bet, ...]
    actions: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    net: dict[str, int]


class Seat(NamedTuple):
    cards: tuple[Card, ...]  # In the order that they reach it.
    moves: tuple[Move, ...] = ()  # If it is asked: with two cards in all, with three, and so on.


class Staging(NamedTuple):
    dealer: tuple[Card, ...]
    seats: tuple[Seat, ...]
    reveal: Reveal = ()
    insures: bool = False

    @property
    def shoe(self) -> list[Card]:
        seats, (upcard, hole_card, *draws) = self.seats, self.dealer
        opening = [*(s.cards[0] for s in seats), upcard, *(s.cards[1] for s in seats), hole_card]
        return [*opening, *(card for seat in seats for card in seat.cards[2:]), *draws]

    def play(self, game: Game, stakes: Sequence[int], *sides: Bet) -> tuple[Round, list[str]]:
        """On as many seats as there are stakes. Refused if the decks lack the cards."""
        seats = self.seats[: len(stakes)]
        shoe = self._replace(seats=seats).shoe
        game.check_cards(shoe)
        bets = [*(Bet(MAIN, stakes[place], place + 1) for place in range(len(seats))), *sides]
        moves = (seat.moves for seat in seats)
        return play_idly(game, bets, shoe, self.reveal, *moves, insures=self.insures)

    def shown(self, game: Game, stakes: Sequence[int], *sides: Bet) -> WinningRound:
        round, actions = self.play(game, stakes, *sides)
        return WinningRound(
            " ".join(map(str, self.reveal)),
            round.shoe[: round.cards_dealt],
            tuple(b for b in round.bets if b.bet != INSURANCE and _is_early(game, b)),
            tuple(actions),
            tuple(hand.cards for hand in round.hands),
            round.dealer,
            round.net,
        )


def play_idly(
    game: Game,
    bets: Sequence[Bet],
    shoe: Sequence[Card],
    reveal: Reveal,
    *moves: Sequence[Move],
    insures: bool = False,
) -> tuple[Round, list[str]]:
    """Makes each bet when it can, and each seat's `moves` as in `Seat`, and does as little else."""
    later = {b.bet: f"{b.bet} {b.seat} {b.amount}" for b in bets if not _is_early(game, b)}
    round, actions = deal(game, [bet for bet in bets if bet.bet not in later], shoe, reveal), []
    while not round.finished:
        wanted, legal = [*later, *[Move.INSURE_ALL] * insures], legal_actions(round)
        if hand := round.next_hand:
            drawn = sum(len(each.cards) for each in round.hands_of(hand.seat)) - 2
            wanted += moves[round.seats.index(hand.seat)][drawn : drawn + 1]
        action = next(each for each in (*wanted, *_IDLE) if each in legal)
        actions.append(later.get(action, str(action)))
        round = play(round, actions[-1])
    return round, actions


def _is_early(game: Game, bet: Bet) -> bool:
    return bet.bet not in game.after_deal_bets
