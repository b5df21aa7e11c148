"""A version of a game's rules: making one, what it changes, and what that does to the return."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from cutcard.house.office.audit_log import Change
from cutcard.house.office.games import game_limits, production, removal, versions
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.games.rule_changes import rule_changes
from cutcard.house.office.result_cache import Returns
from cutcard.house.office.transaction import Transaction, short
from cutcard.rules.files.rule_file import RuleFile
from cutcard.web.api.bodies import Body, Seen, Word
from cutcard.web.office.access.guards import Office, TheOffice
from cutcard.web.office.games.overview import game_page_again, games_page, list_stamp
from cutcard.web.office.page_request import Done, TheVisit
from cutcard.web.workers.studies import StudyRunner, TheStudies

pages, api = APIRouter(), APIRouter()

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


def _report(office: Office, studies: StudyRunner, game_id: str, version: str) -> VersionReport:
    with office.reading() as tx:
        rules = tx.catalogue.version_of(tx.db, game_id, version)
        others = [
            (tx.catalogue.pinned(tx.db, other), currencies)
            for other, currencies in production.to_compare_with(tx, rules).items()
        ]
    returns = studies.returns(rules)
    against = [
        Comparison(old.version, live, rule_changes(old.game, rules.game), studies.returns(old))
        for old, live in others
    ]
    return VersionReport(game_id, rules.version, rules.source, returns, against)


@pages.get("/games/{game_id}/versions/{version}")
def version_page(visit: TheVisit, studies: TheStudies, game_id: str, version: str) -> Response:
    report = _report(visit, studies, game_id, version)
    with visit.reading() as tx:
        game = tx.catalogue.pinned(tx.db, version).game
        limits = [each for each in game_limits.all_of(tx, game_id) if each.version == version]
        lines = production.versions_of(tx, game_id)
    line = next((each for each in lines if each.version == version), None)
    shown = {"limits": limits, "line": line, "lines": lines}
    return visit.page("version.html", report=report, game=game, **shown)


@pages.post("/games/{game_id}/versions/{version}/discard")
def discard_form(visit: TheVisit, studies: TheStudies, game_id: str, version: str) -> Response:
    def work(tx: Transaction) -> Done:
        removal.discard(tx, game_id, version, visit.seen)
        return Done(f"Version {short(version)} is discarded.", f"/office/games/{game_id}")

    again = partial(version_page, studies=studies, game_id=game_id, version=version)
    return visit.submit(work, again)


@pages.get("/games/{game_id}/versions/{version}/file")
def download(office: TheOffice, game_id: str, version: str) -> Response:
    with office.reading() as tx:
        rules = tx.catalogue.version_of(tx.db, game_id, version)
    saved_as = {"Content-Disposition": f'attachment; filename="{rules.game.id}.toml"'}
    return Response(rules.source, headers=saved_as, media_type=_TOML)


@pages.post("/versions")
def new_game_form(visit: TheVisit) -> Response:
    def work(tx: Transaction) -> Done:
        rules = versions.read_upload(tx, *visit.typed.file("file"), game_id=None)
        return _added(tx, rules, visit.seen, list_stamp(production.every_game(tx)))

    return visit.submit(work, games_page)


@pages.post("/games/{game_id}/versions")
def upload_form(visit: TheVisit, game_id: str) -> Response:
    def work(tx: Transaction) -> Done:
        return _added(tx, versions.read_upload(tx, *visit.typed.file("file"), game_id), visit.seen)

    return visit.submit(work, game_page_again(game_id))


@pages.post("/games/{game_id}/paytables/{bet}")
def paytable_form(visit: TheVisit, game_id: str, bet: str) -> Response:
    def work(tx: Transaction) -> Done:
        rules = versions.with_paytable(tx, game_id, bet, visit.typed.text("paytable"))
        return _added(tx, rules, visit.seen)

    return visit.submit(work, game_page_again(game_id))


def _added(tx: Transaction, rules: RuleFile, seen: str, current: str | None = None) -> Done:
    versions.add(tx, rules, seen, current)
    news = f"Version {short(rules.version)} is now the newest. Nothing in production has changed."
    return Done(news, f"/office/games/{rules.game.id}/versions/{rules.version}")


class PaytableBody(Body):
    paytable: Word


async def _content(request: Request) -> bytes:
    return await request.body()


_Content = Annotated[bytes, Depends(_content)]


@api.get("/games/{game_id}/versions/{version}")
def get_version(
    office: TheOffice, studies: TheStudies, game_id: str, version: str
) -> VersionReport:
    """Its rule file, what it changes, and its returns. Ask again while `returns` is null."""
    return _report(office, studies, game_id, version)


@api.post("/versions", openapi_extra=_TAKES_A_FILE)
def upload(office: TheOffice, content: _Content, file_name: str, seen: Seen = None) -> GameStatus:
    """A new game, or a new version of the game that the file names. The body is the rule file."""
    with office.writing() as tx:
        return _status_with(tx, versions.read_upload(tx, content, file_name, None), seen)


@api.post("/games/{game_id}/versions", openapi_extra=_TAKES_A_FILE)
def upload_version(
    office: TheOffice, content: _Content, game_id: str, seen: Seen = None
) -> GameStatus:
    """A new version of this game, in preview. The body is the rule file."""
    with office.writing() as tx:
        return _status_with(tx, versions.read_upload(tx, content, "", game_id), seen)


@api.post("/games/{game_id}/paytables/{bet}")
def pick_paytable(
    office: TheOffice, game_id: str, bet: str, body: PaytableBody, seen: Seen = None
) -> GameStatus:
    """A new version, in preview: the newest with another pay table for a side bet."""
    with office.writing() as tx:
        return _status_with(tx, versions.with_paytable(tx, game_id, bet, body.paytable), seen)


@api.delete("/games/{game_id}/versions/{version}")
def discard(office: TheOffice, game_id: str, version: str, seen: Seen = None) -> GameStatus:
    """Discards a version that is in production nowhere. Its rounds keep their rules."""
    with office.writing() as tx:
        removal.discard(tx, game_id, version, seen)
        return production.status(tx, game_id)


def _status_with(tx: Transaction, rules: RuleFile, seen: str | None) -> GameStatus:
    versions.add(tx, rules, seen)
    return production.status(tx, rules.game.id)
