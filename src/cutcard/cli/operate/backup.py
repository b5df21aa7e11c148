"""`cutcard backup`, and `cutcard reseed` for after a restore."""

from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.operate.database import DatabaseUrl, opened
from cutcard.cli.output_file import draft_of
from cutcard.rules.errors import CutcardError, counted


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to make; a new file.")],
    database: DatabaseUrl = None,
) -> None:
    """Copy an SQLite house to one file. The house can stay open."""
    from cutcard.house.storage.backups import copy_house

    with opened(database, migrate=False) as books:
        if books.path is None:
            raise CutcardError("back up PostgreSQL with pg_dump --format=custom; see docs/audit.md")
        books.is_current()  # It refuses what is not a house.
        with draft_of(file) as (target, draft):
            # Writing over a file could take the last good backup, or a house that is running.
            if target.exists():
                raise CutcardError(f"{file} is there already; name a new file")
            copy_house(books.path, draft)
            draft.replace(target)
        print(f"Copied {books.name} to {file} ({target.stat().st_size:,} bytes)")


def reseed(
    database: DatabaseUrl = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """After a restore: void open rounds, retire every shoe, draw new seeds, revoke sites' keys."""
    from cutcard.house.storage import backups

    with opened(database) as books:
        if not yes:
            typer.confirm(f"Void every open round in {books.name}, and reseed it?", abort=True)
        with books.writing() as db:
            done = backups.reseed(db)
    print(
        f"Voided {counted(done.rounds_voided, 'open round')}, retired "
        f"{counted(done.shoes_retired, 'shoe')} and drew new seeds for "
        f"{counted(done.players, 'player')}"
    )
    if done.sites_revoked:
        print(
            f"Revoked the key of {counted(done.sites_revoked, 'site')}. Tell each of the restore, "
            "then give it a new key with `cutcard site rotate`"
        )
