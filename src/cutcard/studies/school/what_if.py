"""What the engine would have paid, with the same cards, if the dealer had done something else."""

from collections.abc import Iterable
from dataclasses import replace

from cutcard.engine.bets import Bet
from cutcard.engine.events import Settled
from cutcard.engine.settlement import settle
from cutcard.engine.state import Round
from cutcard.rules.cards import Card
from cutcard.rules.game import MAIN
from cutcard.rules.side_bets import SEAT_TESTS


def net_of(results: Iterable[Settled]) -> int:
    """For the players."""
    return sum(each.returned - each.stake for each in results)


def played_out(round: Round, at_least: int = 0) -> tuple[Card, ...]:
    """The dealer's hand of a finished round, drawn on to so many cards and then by the rule."""
    cards, rest = round.dealer, iter(round.shoe[round.cards_dealt :])
    while len(cards) < at_least or round.game.dealer_draws_to(cards):
        cards += (next(rest),)
    return cards


def net_against(round: Round, dealer: tuple[Card, ...]) -> int:
    """Of all the round's bets, had the dealer finished with these cards."""
    return net_of(settle(round.but(dealer=dealer, settlements=[])).settlements)


def net_if_made(round: Round, bet: Bet) -> int | None:
    """Of a bet that was not. None if it needs cards that its seat never got."""
    if bet.bet == MAIN:
        return None
    if bet.seat and bet.seat not in round.seats:
        rules = round.game.side_bets[bet.bet]
        if rules.looks_at.at_seat or rules.asks(*SEAT_TESTS):
            return None
        bet = replace(bet, seat=None)
    alone = round.but(dealer=played_out(round), bets=(bet,), settlements=[])
    return net_of(each for each in settle(alone).settlements if each.bet == bet.bet)
