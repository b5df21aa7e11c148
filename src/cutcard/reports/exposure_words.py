"""The sentences of an exposure, for the terminal and for the office."""

from collections.abc import Iterator
from math import ceil

from cutcard.rules.errors import listed
from cutcard.rules.game import MAIN, Game
from cutcard.rules.money import Currency
from cutcard.studies.ceilings import Ceiling
from cutcard.studies.full_tables import Stakes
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
    wildest, worst = (
        _table(game, each, currency) for each in (outlook.large_win_stakes, outlook.reserve_stakes)
    )
    if wildest == worst:
        return f"For best play, every round, at the stakes that swing most: {wildest}."
    return (
        f"For best play. Large wins are at the stakes that swing most: {wildest}. "
        f"The reserve is for those that need most: {worst}."
    )


def _table(game: Game, stakes: Stakes, currency: Currency) -> str:
    seats = "1 seat" if stakes.seats == 1 else f"each of {stakes.seats} seats"
    bets = (
        f"{currency.figure(stake)} on {'the main bet' if bet == MAIN else game.bet_name(bet)}"
        + " (once)" * (bet != MAIN and game.side_bets[bet].per == "round")
        for bet, stake in stakes.bets.items()
        if stake
    )
    return f"on {seats}, {listed(bets, 'and')}"


def reserve(outlook: Outlook) -> str:
    rounds = "1 round" if outlook.rounds == 1 else f"{outlook.rounds:,} rounds"
    return f"Lasts {rounds} with {100 * outlook.confidence:g}% confidence"


def expectation(outlook: Outlook, currency: Currency) -> str:
    win = outlook.expected_house_win
    about = currency.write(round(abs(win), 3 - len(str(abs(win)))))
    return f"The house expects to {'lose' if win < 0 else 'win'} about {about} in that time."


def one_in(win: LargeWin) -> str:
    rounds = float(f"{1 / win.rate:.2g}")
    return f"1 in {rounds:,.{int(rounds < 10)}f} ± {ceil(100 * win.rate_error / win.rate)}%"


def method(outlook: Outlook) -> str:
    return (
        f"From {outlook.rounds_simulated:,} simulated rounds, with rare kinds of round played as "
        "often as common ones and weighted by their chance. The reserve is the most that the house "
        "falls behind at any point, worked out from those results with the mean set to the exact "
        "one. A ± is one standard error."
    )
