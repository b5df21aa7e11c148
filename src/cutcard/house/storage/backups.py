"""Copies a running SQLite house, and makes a restored house safe to deal from again."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, bindparam, select, update

from cutcard.fairness.seeds import new_server_seed
from cutcard.house.audit.queries import pages
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.office import sites
from cutcard.house.office.audit_log import COMMAND_LINE, Change
from cutcard.house.office.players import round_admin
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.database import Database, DatabaseUnavailable, url_of
from cutcard.house.storage.schema import now, players, rounds, shared_tables, shoes
from cutcard.house.tables.shared import table_store
from cutcard.house.tables.shared.publishing import publish
from cutcard.rules.errors import CutcardError

_WHY = "The house was restored from a backup"


@dataclass(frozen=True, slots=True)
class Reseeded:
    players: int
    shoes_retired: int
    rounds_voided: int
    sites_revoked: int


def copy_house(source: Path, empty_file: Path) -> None:
    """One moment of the house, as one file, checked and on disk. Play does not wait for it."""
    empty_file.chmod(0o600)  # It will hold the seeds of shoes in play.
    try:
        with (
            closing(sqlite3.connect(source)) as house,
            closing(sqlite3.connect(empty_file)) as copy,
        ):
            copy.execute("PRAGMA fullfsync = ON")
            house.backup(copy)  # In one step: a copy made in several starts again at every bet.
            copy.execute("PRAGMA journal_mode = DELETE")
        with closing(Database(url_of(empty_file))) as copied:
            if damage := copied.damage():
                raise DatabaseUnavailable(f"it is damaged ({damage})")
    except (sqlite3.Error, DatabaseUnavailable) as error:
        raise CutcardError(f"cannot copy the database {source}: {error}") from None
    with empty_file.open("r+b") as written:
        os.fsync(written.fileno())


@contextmanager
def up_to_date(database: Database) -> Iterator[Database]:
    """The house or, if an older release keeps it, a migrated copy. The original is untouched."""
    if database.is_current():
        yield database
        return
    if database.path is None:
        raise CutcardError(f"{database.name} is from an older cutcard; serve it once to migrate it")
    with TemporaryDirectory() as directory:
        path = Path(directory) / "house.db"
        path.touch()
        copy_house(database.path, path)
        with closing(Database(url_of(path))) as copy:
            copy.migrate()
            yield copy


def reseed(db: Connection) -> Reseeded:
    """Any seed that was secret in a backup may have been shown since, so none is dealt from."""
    tx = Transaction(db, Catalogue(()), COMMAND_LINE)
    still_open = db.scalars(select(rounds.c.id).filter_by(finished_at=None)).all()
    for round_id in still_open:
        round_admin.void(tx, round_id, _WHY)
    retired = db.execute(update(shoes).filter_by(retired_at=None).values(retired_at=now())).rowcount
    renew = (
        update(players).filter_by(id=bindparam("player")).values(next_server_seed=bindparam("seed"))
    )
    renewed = 0
    for page in pages(db, select(players.c.id), players.c.id):
        db.execute(renew, [{"player": id, "seed": new_server_seed()} for (id,) in page])
        renewed += len(page)
    for table_id in db.scalars(select(shared_tables.c.table_id).where(table_store.IS_OPEN)).all():
        table = table_store.load(db, table_id)
        table.next_server_seed, table.is_round_changed = new_server_seed(), True
        for sitter in table.seated:
            sitter.wager = None  # It may have been dealt since, in the house that was lost.
        publish(db, tx.catalogue, table)
    # A site that went on unaware would skip entries of its feed, and collect money twice.
    keyed = [sites.revoke(tx, site.id) for site in sites.every_site(tx) if not site.revoked]
    tx.record("reseed", "players", Change("Server seeds", "as restored", "new"), reason=_WHY)
    return Reseeded(renewed, retired + len(still_open), len(still_open), len(keyed))
