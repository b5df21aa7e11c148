"""An exposure, for a person or for a program."""

from pydantic import TypeAdapter
from rich.padding import Padding
from rich.table import Table

from cutcard.cli.printing import console, figures, print_heading
from cutcard.house.office.games.exposure import Exposure
from cutcard.reports import exposure as words
from cutcard.rules.game import Game
from cutcard.rules.money import Currency
from cutcard.studies.exposure.largest_win import Ceiling


def exposure_json(exposure: Exposure) -> str:
    return TypeAdapter(Exposure).dump_json(exposure, indent=2).decode()


def print_bounds(game: Game, exposure: Exposure, currency: Currency, max_loss: int | None) -> None:
    out, figure = console(), currency.figure
    out.print(f"{game.name}: exposure in {currency.code}", style="bold")
    if max_loss is not None:
        print_heading(
            f"Limits proposed for a loss of at most {currency.write(max_loss)} on a round"
        )
        out.print(figures(("", ""), exposure.limits.in_words(game, currency).items()))
        out.print(Padding(words.PROPOSAL, (0, 1)), style="dim")
    wins = {game.bet_name(bet): win for bet, win in exposure.largest_wins.items()}
    named = [*wins.items(), ("Whole round", exposure.largest_round)]
    print_heading("The most that can be won")
    rows = (
        (name, figure(win.stake), figure(win.win), "upper bound" if win.upper_bound else "reached")
        for name, win in (*named, ("Shared round", exposure.largest_shared_round))
    )
    out.print(figures(("", "Stake", "Win", ""), rows))
    out.print(Padding(words.WINS, (0, 1)), style="dim")
    for name, win in named:
        _print_cards(name, win, currency)


def print_outlook(game: Game, exposure: Exposure, currency: Currency) -> None:
    out, write = console(), currency.write
    if outlook := exposure.outlook:
        print_heading("Large wins and the reserve")
        out.print(Padding(words.stakes(game, outlook, currency), (0, 1, 1, 1)))
        rows = ((write(win.at_least), words.one_in(win)) for win in outlook.large_wins)
        out.print(figures(("A round that wins at least", "Rounds"), rows))
        out.print(f"\n Reserve: {words.reserve_amount(outlook, currency)}", style="bold")
        expected = words.expectation(game, outlook, exposure.counter, currency)
        out.print(Padding(f"{words.reserve(outlook)}. {expected}", (0, 1, 1, 1)))
        out.print(Padding(words.method(outlook), (0, 1)), style="dim")
    if counter := exposure.counter:
        print_heading("What a counter wins")
        for result, play in words.counter_figures(game, counter, currency):
            out.print(Padding(f"{result} {play}", (0, 1, 1, 1)))
        out.print(Padding(words.counter_method(counter), (0, 1)), style="dim")
    for assumption in exposure.assumptions:
        out.print(f"\n{assumption}")
    for warning in exposure.warnings:
        out.print(f"\n{warning}", style="yellow")


def _print_cards(name: str, win: Ceiling, currency: Currency) -> None:
    print_heading(f"{name}: {win.how}")
    console().print(Padding(words.standing(win, currency), (0, 1)))
    if win.example:
        table = Table(box=None, show_header=False)
        for row in words.winning_round(win.example):
            table.add_row(*row)
        console().print(table, style="dim")
