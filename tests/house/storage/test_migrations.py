"""A migration does for ever what it did when it was written."""

import re
from pathlib import Path

from sqlalchemy import select

import cutcard
from cutcard.house.money import takings_store
from cutcard.house.storage.schema import bet_takings, new_takings, player_takings, version_surveys
from tests.support.house.busy_house import fill
from tests.support.house.casino import Casino
from tests.support.storage.databases import old_migration


def test_no_migration_imports_code_that_may_change():
    migrations = (Path(cutcard.__file__).parent / "house/storage/migrations/versions").glob("*.py")
    imports = r"^\s*(?:from|import) (cutcard\S*)"
    ours = {name for file in migrations for name in re.findall(imports, file.read_text(), re.M)}
    assert ours == {"cutcard.house.storage.migrations.triggers", "cutcard.house.storage.packing"}


def test_totals_filled_from_stored_rounds_are_those_that_play_kept(tmp_path, database_url):
    def totals(db):
        return [sorted(db.execute(select(table))) for table in (bet_takings, player_takings)]

    casino = Casino(tmp_path, url=database_url)
    fill(casino)
    with casino.house.database.writing() as db, db.begin_nested() as trial:
        takings_store.post(db)
        kept = totals(db)
        for table in (new_takings, bet_takings, player_takings, version_surveys):
            table.drop(db)
        with old_migration(db, "0003_takings") as migration:
            migration.upgrade()
        filled = totals(db)
        trial.rollback()
    casino.close()
    assert all(kept)
    assert filled == kept
