"""The sentences of an exposure, for the terminal and for the office."""

from collections.abc import Iterator
from math import floor, log10

from cutcard.rules.errors import listed
from cutcard.rules.game import MAIN, Game
from cutcard.rules.money import Currency
from cutcard.studies.ceilings import Ceiling
from cutcard.studies.outlook import LargeWin, Outlook
from cutcard.studies.winning_hands import WinningRound

WINS = "Wins are net of the stakes, by any legal play."


def standing(ceiling: Ceiling, currency: Currency) -> str:
    if ceiling.example_win is None:
        return "An upper bound: no cards were found that reach it."
    if ceiling.upper_bound:
        paid = currency.write(ceiling.example_win)
        return f"An upper bound. The engine pays {paid} on main bets alone for these cards."
    return "Nothing pays more, and the engine pays exactly this for these cards."


def winning_round(round: WinningRound) -> Iterator[tuple[str, str]]:
    if round.reveal:
        yield "Reveal", round.reveal
    yield "Shoe", " ".join(round.shoe)
    yield "Actions", ", ".join(round.actions) or "none"
    yield "Hands", " | ".join(" ".join(hand) for hand in round.hands)
    yield "Dealer", " ".join(round.dealer)


def stakes(game: Game, outlook: Outlook, currency: Currency) -> str:
    seats = "1 seat" if outlook.stakes.seats == 1 else f"each of {outlook.stakes.seats} seats"
    bets = (
        f"{currency.figure(stake)} on {'the main bet' if bet == MAIN else game.bet_name(bet)}"
        + " (once)" * (bet != MAIN and game.side_bets[bet].per == "round")
        for bet, stake in outlook.stakes.bets.items()
        if stake
    )
    return (
        f"For best play, every round, at the stakes that swing most: on {seats}, "
        f"{listed(bets, 'and')}."
    )


def reserve(outlook: Outlook) -> str:
    rounds = "1 round" if outlook.rounds == 1 else f"{outlook.rounds:,} rounds"
    return f"Lasts {rounds} with {100 * outlook.confidence:g}% confidence"


def one_in(win: LargeWin) -> str:
    """With no more figures than its error leaves standing."""
    rounds = 1 / win.rate
    error = max(rounds * win.rate_error / win.rate, rounds / 1000)
    places = -floor(log10(error))
    figure, spread = (f"{round(each, places):,.{max(places, 0)}f}" for each in (rounds, error))
    return f"1 in {figure} ± {spread}"


def method(outlook: Outlook) -> str:
    return (
        f"From {outlook.rounds_simulated:,} simulated rounds, with rare kinds of round played as "
        "often as common ones and weighted by their chance. The reserve is the most that the house "
        "falls behind at any point, worked out from those results with the mean set to the exact "
        "one. A ± is one standard error."
    )
