"""`cutcard operator`: who may sign in to the back office."""

import json
import os
import sys
from typing import Annotated

import typer

from cutcard.cli.operate.database import DatabaseUrl, opened
from cutcard.cli.options import Json
from cutcard.rules.files.text import decoded

# The house is imported inside each command, so that the other commands start at once.
_MOST_PIPED = 65_536  # Bytes.

operator = typer.Typer(no_args_is_help=True, help="Manage who may sign in to the back office.")

_Name = Annotated[str, typer.Argument(metavar="NAME", help="The name that they sign in with.")]


@operator.command()
def add(
    name: _Name,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="They see everything and change nothing.")
    ] = False,
    database: DatabaseUrl = None,
) -> None:
    """Add an admin. Asks for a password, or reads one line from a pipe."""
    from cutcard.house.office.access import operators
    from cutcard.house.office.audit_log import COMMAND_LINE

    role = operators.Role.READ_ONLY if read_only else operators.Role.ADMIN
    with opened(database, create=True) as books:
        with books.reading() as db:
            name = operators.free_name(db, name)
        password_hash = _ask_password()
        with books.writing() as db:
            operators.add(db, COMMAND_LINE, name, role, password_hash)
    print(f"Added {name} ({role}) to {books.name}")


@operator.command()
def reset_password(name: _Name, database: DatabaseUrl = None) -> None:
    """Set a new password, and sign the operator out everywhere."""
    from cutcard.house.office.access import operators
    from cutcard.house.office.audit_log import COMMAND_LINE

    with opened(database) as books:
        with books.reading() as db:
            name = operators.find(db, name).name
        password_hash = _ask_password()
        with books.writing() as db:
            operators.reset_password(db, COMMAND_LINE, operators.find(db, name), password_hash)
    print(f"{name} has a new password, and is signed out everywhere")


@operator.command()
def remove(name: _Name, database: DatabaseUrl = None) -> None:
    """Remove an operator. What they did stays in the audit log."""
    from cutcard.house.office.access import operators
    from cutcard.house.office.audit_log import COMMAND_LINE

    with opened(database) as books, books.writing() as db:
        leaving = operators.find(db, name)
        operators.remove(db, COMMAND_LINE, leaving)
    print(f"Removed {leaving.name}")


@operator.command("list")
def list_operators(database: DatabaseUrl = None, as_json: Json = False) -> None:
    """List the operators and their roles."""
    from cutcard.house.office.access import operators

    with opened(database) as books, books.reading() as db:
        everyone = operators.everyone(db)
    if as_json:
        print(json.dumps([{"name": each.name, "role": each.role} for each in everyone]))
    else:
        print("\n".join(f"{each.role:<10} {each.name}" for each in everyone) or "No operators yet")


def _ask_password() -> str:
    """Its hash. It is never an argument, which other users and the shell's history would see."""
    from cutcard.house.auth.passwords import Passwords

    passwords = Passwords()
    if sys.stdin.isatty():
        return passwords.hash(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
    piped = b""
    # Whoever writes the line may keep the pipe open.
    while "\n" not in decoded(piped) and (
        more := os.read(sys.stdin.fileno(), _MOST_PIPED - len(piped))
    ):
        piped += more
    return passwords.hash(decoded(piped).partition("\n")[0])
