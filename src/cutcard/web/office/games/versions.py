"""A version of a game's rules: making one, what it changes, and what that does to the return."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from cutcard.house.office.audit_log import Change
from cutcard.house.office.games import game_limits, production, versions
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.games.rule_changes import rule_changes
from cutcard.house.office.result_cache import Returns
from cutcard.house.office.transaction import Transaction, short
from cutcard.web.api.bodies import Body, Word
from cutcard.web.office.games.overview import game_page, games_page, list_stamp
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section
from cutcard.web.workers.studies import RETURNS, TheStudies

section = Section()

_TOML = "application/toml"
_TEXT = {"schema": {"type": "string"}}
_TAKES_A_FILE = {"requestBody": {"required": True, "content": {_TOML: _TEXT, "text/plain": _TEXT}}}


@dataclass(frozen=True, slots=True)
class Comparison:
    version: str
    in_production: list[str]  # The currencies.
    changes: list[Change]
    returns: Returns | None


@dataclass(frozen=True, slots=True)
class VersionReport:
    game: str
    version: str
    source: str
    returns: Returns | None  # None until they are solved.
    against: list[Comparison]


@section.page("/games/{game_id}/versions/{version}")
def version_page(page: PageRequest, game_id: str, version: str) -> Response:
    report = get_version(page.tx, page.studies, game_id, version)
    kept = production.versions_of(page.tx, game_id)
    return page.render(
        "version.html",
        report=report,
        progress=page.studies.progress(RETURNS, version, *(old.version for old in report.against)),
        game=page.tx.rules(version).game,
        limits=[each for each in game_limits.all_of(page.tx, game_id) if each.version == version],
        lines=kept,
        line=next((each for each in kept if each.version == version), None),
    )


@section.form("/games/{game_id}/versions/{version}/discard", again=version_page)
def discard_form(page: PageRequest, game_id: str, version: str) -> Done:
    versions.discard(page.tx, game_id, version)
    return Done(f"Version {short(version)} is discarded.", f"/office/games/{game_id}")


@section.page("/games/{game_id}/versions/{version}/file")
def download(page: PageRequest, game_id: str, version: str) -> Response:
    rules = page.tx.catalogue.version_of(page.tx.db, game_id, version)
    saved_as = {"Content-Disposition": f'attachment; filename="{rules.game.id}.toml"'}
    return Response(rules.source, headers=saved_as, media_type=_TOML)


@section.form("/versions", again=games_page)
def new_game_form(page: PageRequest) -> Done:
    rules = versions.read_upload(page.tx, *page.typed.file("file"), game_id=None)
    return _added(versions.add(page.tx, rules, list_stamp(production.every_game(page.tx))))


@section.form("/games/{game_id}/versions", again=game_page)
def upload_form(page: PageRequest, game_id: str) -> Done:
    rules = versions.read_upload(page.tx, *page.typed.file("file"), game_id)
    return _added(versions.add(page.tx, rules))


@section.form("/games/{game_id}/paytables/{bet}", again=game_page)
def paytable_form(page: PageRequest, game_id: str, bet: str) -> Done:
    rules = versions.with_paytable(page.tx, game_id, bet, page.typed.text("paytable"))
    return _added(versions.add(page.tx, rules))


def _added(game: GameStatus) -> Done:
    version = game.newest_version
    news = f"Version {short(version)} is now the newest. Nothing in production has changed."
    return Done(news, f"/office/games/{game.id}/versions/{version}")


class PaytableBody(Body):
    paytable: Word


async def _content(request: Request) -> bytes:
    return await request.body()


_Content = Annotated[bytes, Depends(_content)]


@section.json("GET", "/games/{game_id}/versions/{version}")
def get_version(tx: Transaction, studies: TheStudies, game_id: str, version: str) -> VersionReport:
    """Its rule file, what it changes, and its returns. Ask again while `returns` is null."""
    rules = tx.catalogue.version_of(tx.db, game_id, version)
    report = VersionReport(game_id, rules.version, rules.source, studies.returns(rules), [])
    for other, live_in in production.to_compare_with(tx, rules).items():
        old = tx.rules(other)
        changes = rule_changes(old.game, rules.game)
        report.against.append(Comparison(other, live_in, changes, studies.returns(old)))
    return report


@section.json("POST", "/versions", openapi_extra=_TAKES_A_FILE)
def upload(tx: Transaction, content: _Content, file_name: str) -> GameStatus:
    """A new game, or a new version of the game that the file names. The body is the rule file."""
    return versions.add(tx, versions.read_upload(tx, content, file_name, None))


@section.json("POST", "/games/{game_id}/versions", openapi_extra=_TAKES_A_FILE)
def upload_version(tx: Transaction, content: _Content, game_id: str) -> GameStatus:
    """A new version of this game, in preview. The body is the rule file."""
    return versions.add(tx, versions.read_upload(tx, content, "", game_id))


@section.json("POST", "/games/{game_id}/paytables/{bet}")
def pick_paytable(tx: Transaction, game_id: str, bet: str, body: PaytableBody) -> GameStatus:
    """A new version, in preview: the newest with another pay table for a side bet."""
    return versions.add(tx, versions.with_paytable(tx, game_id, bet, body.paytable))


@section.json("DELETE", "/games/{game_id}/versions/{version}")
def discard(tx: Transaction, game_id: str, version: str) -> GameStatus:
    """Discards a version that is in production nowhere. Its rounds keep their rules."""
    versions.discard(tx, game_id, version)
    return production.status(tx, game_id)
