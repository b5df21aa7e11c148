"""`cutcard verify`: checks a round's proof, with no server."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cutcard.cli.options import Json
from cutcard.cli.play.script_file import read_json
from cutcard.cli.printing import printable
from cutcard.rules.errors import CutcardError, counted, quoted
from cutcard.rules.files.rule_file import was_ever_shipped
from cutcard.rules.files.text import read_text
from cutcard.rules.money import Currency

if TYPE_CHECKING:
    from cutcard.fairness.proof import Proof
    from cutcard.fairness.verifier import Check

MAX_CHARACTERS = 2_000_000


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A round's proof; - for stdin.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that you kept from before the shoe."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Deal and settle a round again from its proof. Needs no server."""
    from cutcard.fairness import verifier
    from cutcard.fairness.proof import read_proof

    kept = None if commitment is None else _read_commitment(commitment)
    try:
        proof = read_proof(_read_fields(file))
        rules = verifier.rules_in(proof)
        checks = verifier.verify(proof, rules, kept)
    except CutcardError as error:
        raise CutcardError(f"{'stdin' if file == '-' else file}: {error}") from None
    ok = not any(check.fault for check in checks)
    as_shipped = was_ever_shipped(rules)
    if as_json:
        verdict = {"ok": ok, "round": proof.id, "game": rules.game.id, "shipped_rules": as_shipped}
        found = [{"name": c.name, "ok": not c.fault, "fault": c.fault} for c in checks]
        print(json.dumps(verdict | {"commitment": proof.commitment, "checks": found}))
    else:
        whose = "as shipped with cutcard" if as_shipped else "the house's own; they are in the file"
        game = f"{rules.game.name}, version {rules.version[:8]}, {whose}"
        print(printable(_in_words(proof, game, checks, has_kept=kept is not None)))
    raise typer.Exit(0 if ok else 1)


def _read_commitment(typed: str) -> str:
    digits = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise CutcardError(f"a commitment is 64 hexadecimal digits, not {quoted(typed)}")
    return digits


def _read_fields(file: str) -> object:
    text = read_text(sys.stdin.buffer if file == "-" else Path(file), "proof", MAX_CHARACTERS)
    if not text.strip():
        raise CutcardError("it is empty; download the proof again")
    advice = "use the proof as it was downloaded, whole and with nothing around it"
    fields = read_json(text, "line {0.lineno}, column {0.colno}; " + advice)
    try:
        json.dumps(fields, ensure_ascii=False).encode()
    except UnicodeError:
        raise CutcardError("it has an escape that is half of a character") from None
    except RecursionError:
        raise CutcardError("brackets are nested too deeply") from None
    return fields


def _in_words(proof: "Proof", game: str, checks: list["Check"], has_kept: bool) -> str:
    write = Currency(proof.currency.code, proof.currency.decimals, "").write
    earlier, players = len(proof.earlier_rounds), len({bet.player for bet in proof.bets})
    found = {
        "commitment": proof.commitment,
        "rules": game,
        "earlier-rounds": f"{counted(earlier, 'round')} of the shoe before it, with no card skipped"
        if earlier
        else "None; it is the first of its shoe",
        "cards": proof.cards,
        "reveal": proof.reveal or "No multiplier cards",
        "settlement": f"{'Void: ' if proof.voided else ''}{write(proof.staked)} staked, "
        f"{write(proof.returned)} returned{f', over {players} players' if players > 1 else ''}",
    }
    lines = [
        f"  {'WRONG' if check.fault else 'ok':<6}{check.name.replace('-', ' ').capitalize():<16}"
        f"{check.fault or found[check.name]}"
        for check in checks
    ]
    if any(check.fault for check in checks):
        verdict = "This proof does NOT hold."
    elif has_kept:
        verdict = "The proof holds, against the commitment that you kept."
    else:
        verdict = (
            "The proof holds, if that is the commitment you saw before the shoe (--commitment)."
        )
    return "\n".join([f"Round {proof.id}", *lines, verdict])
