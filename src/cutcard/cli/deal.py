"""`cutcard deal`: play rounds from a stacked shoe."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any

import typer
from rich.table import Table

from cutcard.cli.options import Json, Set
from cutcard.cli.printing import console
from cutcard.cli.script_file import read_object, read_script, script_lines
from cutcard.engine.bets import bet_key
from cutcard.engine.script import play_script
from cutcard.engine.state import Round
from cutcard.rules.cards import read_cards, total
from cutcard.rules.errors import CutcardError
from cutcard.rules.game import MAIN, Game
from cutcard.rules.overrides import read_assignments
from cutcard.rules.rule_file import load_game


def deal(
    file: Annotated[str, typer.Argument(help="JSON Lines, one round a line; - for stdin.")],
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """Play rounds from a stacked shoe, by every rule of the game but with no limits or balance."""
    overrides = read_assignments(assignments or ())
    failed = False
    for number, line in script_lines(file):
        name: object = f"line {number}"
        result: Round | CutcardError
        try:
            fields = read_object(line)
            if isinstance(fields.get("name"), str | int):  # NaN, for one, has no JSON spelling.
                name = fields["name"]
            result = _play(fields, overrides)
        except CutcardError as error:
            result, failed = error, True
        (_print_json if as_json else _print_for_person)(name, result)
    raise typer.Exit(failed)


def _play(fields: dict[str, Any], overrides: Mapping[str, str]) -> Round:
    script = read_script(fields)
    try:
        game = _game(script.game, json.dumps({**script.set, **overrides}))
    except RecursionError:
        raise CutcardError("set: brackets are nested too deeply") from None
    bets = [bet.as_bet() for bet in script.bets]
    return play_script(game, bets, read_cards(script.shoe), script.reveal, script.actions)


@lru_cache(maxsize=64)
def _game(game: str, overrides_json: str) -> Game:
    """Reading a rule file takes longer than playing a round of it."""
    return load_game(game, json.loads(overrides_json))


def _print_json(name: object, result: Round | CutcardError) -> None:
    if isinstance(result, CutcardError):
        answer: dict[str, object] = {"error": str(result)}
    else:
        answer = {"dealer": " ".join(result.dealer), "net": result.net}
    print(json.dumps({"name": name, **answer}), flush=True)


def _print_for_person(name: object, result: Round | CutcardError) -> None:
    out = console()
    out.print(str(name), style="bold")
    if isinstance(result, CutcardError):
        out.print(f" cannot be played: {result}\n", style="red")
        return
    table = Table(box=None, show_header=False)
    for justify in ("left", "left", "right", "left"):
        table.add_column(justify=justify)
    if result.reveal:
        table.add_row("reveal", " ".join(map(str, result.reveal)))
    table.add_row("dealer", f"{' '.join(result.dealer)} ({total(result.dealer).points})")
    for settled in sorted(
        result.settlements, key=lambda s: (s.seat or 0, s.bet != MAIN, s.hand or 0)
    ):
        cards = () if settled.hand is None else result.hands_of(settled.seat)[settled.hand].cards
        net = _signed(settled.returned - settled.stake)
        table.add_row(bet_key(settled.seat, settled.bet), " ".join(cards), net, settled.why)
    table.add_row("in all", "", _signed(result.returned - result.staked))
    out.print(table, "")


def _signed(amount_minor: int) -> str:
    return f"{amount_minor:+}" if amount_minor else "0"
