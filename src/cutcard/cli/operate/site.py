"""`cutcard site`: the operators' sites that may launch the games, and their keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_json

from cutcard.cli.operate.database import DatabaseUrl, opened
from cutcard.cli.options import Json
from cutcard.rules.errors import CutcardError

# The house is imported inside each command, so that the other commands start at once.
if TYPE_CHECKING:
    from cutcard.house.office.sites import KeyedSite
    from cutcard.house.office.transaction import Transaction
    from cutcard.house.sites.site_store import Site

site = typer.Typer(no_args_is_help=True, help="Manage the sites that may launch the games.")

_Name = Annotated[str, typer.Argument(metavar="NAME", help="What the office calls the site.")]
_Origins = Annotated[
    list[str] | None,
    typer.Option(
        "--origin",
        metavar="URL...",
        help="Each origin whose pages may frame the games, such as https://example.com.",
    ),
]
# An option takes one value, so the rest of `--origin A B` come as arguments.
_MORE_ORIGINS = {"allow_extra_args": True}


@site.command(context_settings=_MORE_ORIGINS)
def add(
    context: typer.Context,
    name: _Name,
    origins: _Origins = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Add a site, and print its key. The key is shown only this once."""
    from cutcard.house.office import sites

    with _office(database, create=True) as tx:
        added = sites.add(tx, name, _all_of(origins, context.args) or [])
    _print_with_key(added, as_json)


@site.command(context_settings=_MORE_ORIGINS)
def change(
    context: typer.Context,
    name: _Name,
    origins: _Origins = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Rename a site, or replace all its origins."""
    from cutcard.house.office import sites

    if (origins := _all_of(origins, context.args)) is None and rename is None:
        raise CutcardError("say what to change, with --origin or --rename")
    with _office(database) as tx:
        changed = sites.change(tx, sites.named(tx, name).id, rename, origins)
    print(_json(changed) if as_json else _line(changed))


@site.command()
def rotate(name: _Name, database: DatabaseUrl = None, as_json: Json = False) -> None:
    """Print a new key. The old one stops at once, and a revoked site comes back."""
    from cutcard.house.office import sites

    with _office(database) as tx:
        rotated = sites.rotate_key(tx, sites.named(tx, name).id)
    _print_with_key(rotated, as_json)


@site.command()
def revoke(name: _Name, database: DatabaseUrl = None, as_json: Json = False) -> None:
    """Stop a site's key, and end its players' sessions. They keep their money."""
    from cutcard.house.office import sites

    with _office(database) as tx:
        revoked = sites.revoke(tx, sites.named(tx, name).id)
    print(_json(revoked) if as_json else _line(revoked))


@site.command("list")
def list_sites(database: DatabaseUrl = None, as_json: Json = False) -> None:
    """List the sites and their origins."""
    from cutcard.house.office import sites

    with _office(database) as tx:
        listed = sites.listing(tx).items
    print(_json(listed) if as_json else "\n".join(map(_line, listed)) or "No sites yet")


@contextmanager
def _office(url: str | None, create: bool = False) -> Iterator["Transaction"]:
    from cutcard.house.games.catalogue import Catalogue
    from cutcard.house.office.audit_log import COMMAND_LINE
    from cutcard.house.office.transaction import Transaction

    with opened(url, create) as books, books.writing() as db:
        yield Transaction(db, Catalogue([]), COMMAND_LINE)


def _all_of(origins: list[str] | None, more: list[str]) -> list[str] | None:
    if more and not origins:
        raise CutcardError("put --origin before the origins, and quotes round a name with spaces")
    return origins and origins + more


def _print_with_key(keyed: "KeyedSite", as_json: bool) -> None:
    advice = "Its key is shown only this once. Keep it on the site's server:"
    print(_json(keyed) if as_json else f"{_line(keyed)}\n{advice}\n{keyed.key}")


def _line(site: "Site") -> str:
    state = ", revoked" if site.revoked else ""
    return f"{site.name} (site {site.id}{state}): {' '.join(site.origins)}"


def _json(value: object) -> str:
    return to_json(value, ensure_ascii=True).decode()
