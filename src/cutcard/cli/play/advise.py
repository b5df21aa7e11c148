"""`cutcard advise`: the value of each legal action on one hand."""

import json
from typing import Annotated

import typer

from cutcard.cli.options import GameName, Json, RevealText, Set, read_fixed_reveal, read_game
from cutcard.cli.printing import console, figures, print_assumptions
from cutcard.rules import wording
from cutcard.rules.cards import Card, read_cards


def advise(
    game: GameName,
    hand: Annotated[str, typer.Option(help='The cards in the hand, such as "8s 8d".')],
    up: Annotated[str, typer.Option(metavar="CARD", help="The dealer's up-card, such as Th.")],
    reveal: RevealText = None,
    split_from: Annotated[
        str | None, typer.Option(metavar="CARD", help="The card that this hand was split from.")
    ] = None,
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """Give the exact value of every legal action, for the cards that the player can see."""
    from cutcard.cli.workers import announce_compiling
    from cutcard.maths.main_bet import advice

    rules, cards, upcard = read_game(game, assignments).game, read_cards(hand), Card(up)
    announce_compiling()
    partner = None if split_from is None else Card(split_from)
    shown = read_fixed_reveal(rules, reveal) or ()
    found = advice.advise(rules, cards, upcard, shown, partner)
    assumed = ["The shoe is fresh but for the cards named."]
    if rules.multipliers and not shown:
        assumed.append("There are no multiplier cards; --reveal gives some.")
    assumed += wording.assumptions(rules, None)  # One reveal's figures do not rest on the weights.
    if as_json:
        print(json.dumps({"best": found.best, "ev": found.ev, "assumptions": assumed}))
        return
    best = found.ev[found.best]
    rows = [
        (action, f"{ev:+.6f}", f"{best - ev:.6f}" if action != found.best else "best")
        for action, ev in sorted(found.ev.items(), key=lambda each: -each[1])
    ]
    given = ", given that the dealer has no blackjack" if rules.peeks_under(upcard) else ""
    out = console()
    out.print(f"{' '.join(cards)} against {upcard}: {found.best}", style="bold")
    out.print(figures(["action", "expected profit", "gives up"], rows))
    out.print(f"Per unit of the hand's bet{given}.")
    print_assumptions(assumed)
