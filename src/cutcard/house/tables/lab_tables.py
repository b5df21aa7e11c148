"""Private tables for the lab's drafts, played with money that no wallet or report ever sees.

A visitor to the lab is a player of their own, in lab mode. Each draft is stored as a version of a
game whose id names that player. It has no row in `games`, so neither lobby nor office lists it.
"""

import re
from collections.abc import Callable

from sqlalchemy import Connection, insert, update

from cutcard.house.games.limits import check_playable
from cutcard.house.games.version_store import lab_version
from cutcard.house.money.ledger import Mode
from cutcard.house.players import player_store
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.database import Database
from cutcard.house.storage.schema import lab_tables, now, rule_versions
from cutcard.house.tables import lab_clearing
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rewriting import with_overrides
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.wording import assumptions

MAX_DRAFT_CHARACTERS = 30_000

_PREFIX = "lab+"


def is_lab_table(game_id: str) -> bool:
    return re.fullmatch(rf"{re.escape(_PREFIX)}\d+-[0-9a-f]{{12}}", game_id) is not None


def visitor(db: Connection, token: str | None) -> int | None:
    player_id = player_store.identify(db, token) if token else None
    return player_id if player_id and player_store.find(db, player_id).mode is Mode.LAB else None


def open_table(
    database: Database, token: str | None, source: str, file_name: str, admit: Callable[[], None]
) -> tuple[str, str]:
    """Its game's id and its visitor's token. `admit` vets a table that they do not yet have."""
    draft = RuleFile.parse(source, file_name)
    check_playable(draft.game, file_name)
    if len(draft.source) > MAX_DRAFT_CHARACTERS:
        sentence = f"a lab table's rule file is at most {MAX_DRAFT_CHARACTERS:,} characters"
        raise Refusal("draft-too-long", sentence)
    with database.reading() as db:
        known = visitor(db, token)
        is_new = not (known and lab_version(db, known, _id_of(known, draft)))
    if is_new:
        admit()
        lab_clearing.make_room(database)
    player_id, token = (known, token) if known and token else _welcome(database)
    game_id = _id_of(player_id, draft)
    rules = RuleFile.parse(with_overrides(draft.source, {"id": game_id}), file_name)
    with database.writing(player_id) as db:
        reopening = update(lab_tables).filter_by(game_id=game_id).values(opened_at=now())
        if not db.execute(reopening).rowcount:
            row = {"version": rules.version, "file_name": rules.name, "source": rules.source}
            db.execute(insert(rule_versions), row | {"game_id": game_id})
            table = {"game_id": game_id, "player_id": player_id, "rule_version": rules.version}
            db.execute(insert(lab_tables), table | {"opened_at": now()})
    return game_id, token


def _id_of(player_id: int, draft: RuleFile) -> str:
    """A table shows the draft's assumptions, which its version leaves out."""
    return f"{_PREFIX}{player_id}-{stamp_of(draft.version, assumptions(draft.game))[:12]}"


def _welcome(database: Database) -> tuple[int, str]:
    with database.writing(queue="guests") as db:
        player_id = player_store.create(db, Mode.LAB)
        return player_id, player_store.issue_token(db, player_id)
