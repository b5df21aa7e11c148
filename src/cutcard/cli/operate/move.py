"""`cutcard move`: take a house from SQLite to PostgreSQL, and audit it there."""

import json
import sys
from typing import Annotated

import typer

from cutcard.cli.operate.audit import audit_in_words, audit_json
from cutcard.cli.operate.database import DatabaseUrl, opened
from cutcard.cli.options import Json
from cutcard.rules.errors import counted

_To = Annotated[
    str,
    typer.Option(metavar="URL", help="An empty database: postgresql://user@localhost/house."),
]


def move(to: _To, database: DatabaseUrl = None, as_json: Json = False) -> None:
    """Move a stopped house from SQLite to PostgreSQL, and audit it there."""
    from cutcard.cli.progress import progress_bar
    from cutcard.house.audit import audit
    from cutcard.house.storage.moving import move_house

    with (
        opened(database, create=True, migrate=False) as source,
        opened(to, create=True, migrate=False) as target,
    ):
        stopped = f"No rows were kept in {target.name}. The same command starts again."
        try:
            with progress_bar(logs=True) as progress:
                counts = move_house(source, target, progress)
            stopped = f"The house has moved. Check it: cutcard audit --database '{target.name}'"
            moved = f"Moved {counted(sum(counts.values()), 'row')} from {source.name}"
            print(f"{moved}; every table's count agrees. Auditing…", file=sys.stderr)
            findings = audit(target)
        except KeyboardInterrupt:
            print(f"Stopped. {stopped}", file=sys.stderr)
            raise
    if as_json:
        print(json.dumps({"ok": findings.ok, "rows": counts, "audit": audit_json(findings)}))
    elif findings.ok:
        print(audit_in_words(findings), f"Serve it with --database '{target.name}'", sep="\n")
    else:
        print(audit_in_words(findings))
        print(f"The house has moved all the same. Audit {source.name} to see if it was so before.")
    raise typer.Exit(0 if findings.ok else 1)
