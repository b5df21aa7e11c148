"""Opens the house's database for a command, and only then imports what that takes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from cutcard.rules.errors import CutcardError

if TYPE_CHECKING:
    from cutcard.house.storage.database import Database

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Such as sqlite:///house.db or postgresql://user@localhost/house.",
        show_default="a file in your data directory",
    ),
]


@contextmanager
def opened(url: str | None, create: bool = False, migrate: bool = True) -> Iterator["Database"]:
    from cutcard.house.storage.database import Database, DatabaseUnavailable, default_url

    with closing(Database(default_url() if url is None else url)) as books:
        if not create and books.is_missing():
            raise CutcardError(f"there is no database at {books.name}; name one with --database")
        if migrate:
            books.migrate()
        try:
            yield books
        except DatabaseUnavailable as error:
            raise CutcardError(f"cannot use the database {books.name}: {error}") from None
