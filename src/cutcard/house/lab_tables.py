"""Private tables for the lab's drafts, played with money that no wallet or report ever sees.

A visitor to the lab is a player of their own, in lab mode. Each draft is stored as a version of a
game whose id names that player. It has no row in `games`, so neither lobby nor office lists it.
"""

import re
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, func, insert, select

from cutcard.house import players
from cutcard.house.catalogue import Catalogue, no_such_game
from cutcard.house.database import Database
from cutcard.house.ledger import Mode
from cutcard.house.limits import check_playable
from cutcard.house.schema import now, rule_versions
from cutcard.rules.editing import edited
from cutcard.rules.errors import Refusal
from cutcard.rules.rule_file import RuleFile

# A round pins its rules for good, so drafts are never deleted, only limited.
MAX_DRAFT_CHARACTERS = 30_000
MAX_DRAFTS_A_DAY = 200  # For one visitor.
MAX_DRAFTS = 10_000  # For the house.

_PREFIX = "lab+"


@dataclass(frozen=True, slots=True)
class LabTable:
    game_id: str
    new_token: str | None  # For a visitor who had none.


def is_lab_table(game_id: str) -> bool:
    return re.fullmatch(rf"{re.escape(_PREFIX)}\d+-[0-9a-f]{{12}}", game_id) is not None


def visitor(db: Connection, token: str | None) -> int | None:
    player_id = players.identify(db, token) if token else None
    return player_id if player_id and players.find(db, player_id).mode is Mode.LAB else None


def open_table(database: Database, token: str | None, source: str, file_name: str) -> LabTable:
    """The same rules give a visitor the same table, as they left it."""
    draft = RuleFile.parse(source, file_name)
    check_playable(draft.game, file_name)
    if len(draft.source) > MAX_DRAFT_CHARACTERS:
        sentence = f"a lab table's rule file is at most {MAX_DRAFT_CHARACTERS:,} characters"
        raise Refusal("draft-too-long", sentence)
    with database.reading() as db:
        known = visitor(db, token)
    player_id, new_token = (known, None) if known else _welcome(database)
    game_id = f"{_tables_of(player_id)}{draft.version[:12]}"
    rules = RuleFile.parse(edited(draft.source, {"id": game_id}), file_name)
    with database.writing(queue="lab tables") as db:
        if not _count(db, rule_versions.c.game_id == game_id):
            _check_room(db, player_id)
            row = {"version": rules.version, "file_name": rules.name, "source": rules.source}
            db.execute(insert(rule_versions), row | {"game_id": game_id})
    return LabTable(game_id, new_token)


def rules_of(db: Connection, catalogue: Catalogue, player_id: int, game_id: str) -> RuleFile:
    """Another visitor's table is as if it were not."""
    stored = select(rule_versions.c.version).filter_by(game_id=game_id)
    if game_id.startswith(_tables_of(player_id)) and (version := db.scalar(stored)):
        return catalogue.pinned(db, version)
    raise no_such_game(game_id)


def _tables_of(player_id: int) -> str:
    return f"{_PREFIX}{player_id}-"


def _welcome(database: Database) -> tuple[int, str]:
    with database.writing(queue="guests") as db:
        player_id = players.create(db, Mode.LAB)
        return player_id, players.issue_token(db, player_id)


def _check_room(db: Connection, player_id: int) -> None:
    game_id, today = rule_versions.c.game_id, rule_versions.c.created_at > now() - timedelta(days=1)
    if _count(db, game_id.startswith(_PREFIX)) >= MAX_DRAFTS:
        sentence = f"this house has all the {MAX_DRAFTS:,} lab tables that it keeps"
        raise Refusal("lab-full", f"{sentence}; run the lab on a new database")
    if _count(db, game_id.startswith(_tables_of(player_id)) & today) >= MAX_DRAFTS_A_DAY:
        sentence = f"you have opened {MAX_DRAFTS_A_DAY} lab tables in 24 hours, which is the limit"
        raise Refusal("too-many-lab-tables", f"{sentence}; those still play")


def _count(db: Connection, which: ColumnElement[bool]) -> int:
    return db.scalar(select(func.count()).select_from(rule_versions).where(which)) or 0
