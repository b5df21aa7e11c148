"""The sentences of an exposure, for the terminal and for the office."""

from collections.abc import Iterator

from cutcard.reports.numbers import amount, number
from cutcard.rules.errors import counted, listed
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.money import Currency
from cutcard.studies.exposure.counter_wins import ROUNDS, CounterWin, CounterWins
from cutcard.studies.exposure.largest_win import Ceiling
from cutcard.studies.exposure.long_run import LargeWin, Outlook
from cutcard.studies.exposure.staging import WinningRound
from cutcard.studies.exposure.stakes import Stakes

WINS = "Wins are net of the stakes, by any legal play."
PROPOSAL = "A proposal caps what one round can lose, and not what a counter wins over many."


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
        f"{currency.figure(stake)} on {_bet(game, bet)}"
        + " (once)" * (bet != MAIN and game.side_bets[bet].per == "round")
        for bet, stake in stakes.bets.items()
        if stake
    )
    return f"on {seats}, {listed(bets, 'and')}"


def _bet(game: Game, bet: str) -> str:
    return {MAIN: "the main bet", INSURANCE: "insurance"}.get(bet) or game.bet_name(bet)


def reserve(outlook: Outlook) -> str:
    return f"Lasts {counted(outlook.rounds, 'round')} with {100 * outlook.confidence:g}% confidence"


def reserve_amount(outlook: Outlook, currency: Currency) -> str:
    return amount(currency, outlook.reserve, outlook.reserve_error)


def expectation(
    game: Game, outlook: Outlook, counter: CounterWins | None, currency: Currency
) -> str:
    win, dealt = outlook.expected_house_win, counter and counter.as_dealt(game)
    about = amount(currency, abs(win), outlook.expected_house_win_error, digits=3)
    said = f"The house expects to {'lose' if win < 0 else 'win'} about {about} in that time"
    if not dealt or dealt.win <= 0:
        return f"{said}."
    times = outlook.rounds / ROUNDS
    taken = amount(currency, times * dealt.win, times * dealt.win_error)
    return f"{said}, if nobody counts. A counter wins {taken}, which the reserve does not cover."


def counter_result(win: CounterWin, currency: Currency) -> str:
    does = "a counter wins" if win.win > 0 else "the best counter loses"
    return f"{does} {amount(currency, abs(win.win), win.win_error)} in {ROUNDS} rounds"


def counter_play(game: Game, win: CounterWin, currency: Currency) -> str:
    ends = " to ".join(map(currency.figure, dict.fromkeys((win.least, win.most))))
    parts = [f"stakes {ends} in main bets on {counted(win.seats, 'seat')}"]
    if win.leaves:
        parts.append(f"leaves a shoe that is poor for {_bet(game, win.counts)}")
    if others := [_bet(game, bet) for bet, won in win.by_bet.items() if bet != MAIN and won > 0]:
        parts.append(f"takes {listed(others, 'and')} when the cards favour it")
    return f"The counter {listed(parts, 'and')}."


def counter_figures(
    game: Game, counter: CounterWins, currency: Currency
) -> Iterator[tuple[str, str]]:
    """Each way of dealing with its result, and how that is played. The table's own way is first."""
    kept = "With the cut card" if game.cut_card else "If the cut card were kept"
    ways = [(kept, counter.with_cut_card), ("Shuffled after every round", counter.without_cut_card)]
    for dealing, win in ways if game.cut_card else ways[::-1]:
        if win:
            yield f"{dealing}, {counter_result(win, currency)}.", counter_play(game, win, currency)


def counter_method(counter: CounterWins) -> str:
    said = (
        "The best of the counters tried, who makes no mistakes, never runs out of money, and "
        "judges insurance and side bets on every card seen."
    )
    if counter.with_cut_card:
        said += (
            f" With the cut card each plays {counter.rounds_simulated:,} rounds, by Hi-Lo and its "
            "index plays or by a bet's own count, and finds a fresh shoe at no cost, as any new "
            "guest does. A computer that played each hand perfectly would win somewhat more."
        )
    return f"{said} A ± is one standard error."


def one_in(win: LargeWin) -> str:
    return f"1 in {number(1 / win.rate, win.rate_error / win.rate**2, decimals=1)}"


def method(outlook: Outlook) -> str:
    return (
        f"From {outlook.rounds_simulated:,} simulated rounds, each from a fresh shoe, with rare "
        "kinds of round played as often as common ones and weighted by their chance. The reserve "
        "is the most that the house falls behind at any point, worked out from those results with "
        "the mean set to the exact one. A ± is one standard error."
    )
