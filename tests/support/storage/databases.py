"""A new house in either database, and ways round the house to look at what it has stored."""

import sqlite3
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

import psycopg
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Column, MetaData, Table, Text, select, update

from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.storage.database import Database
from cutcard.house.storage.packing import pack, unpack
from cutcard.house.storage.schema import rounds
from cutcard.house.tables.round_store import played
from tests.support.storage.postgres import TABLES, shared_cluster

DATABASES = ("sqlite", "postgresql")
on_every_database = pytest.mark.databases(*DATABASES)
BROKEN_RULE = (sqlite3.IntegrityError, psycopg.IntegrityError)

shipped_games = cache(read_games)


@cache
def _new_file():
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "house.db"
        House(Database(f"sqlite:///{path}"), shipped_games()).database.close()
        return path.read_bytes()


def lay_out_house(path):
    """Copies a newly made database, which is quicker than migrating an empty one for each test."""
    if not path.exists():
        path.write_bytes(_new_file())
    return path


@contextmanager
def new_house(kind, directory):
    """Its URL."""
    if kind == "sqlite":
        yield f"sqlite:///{lay_out_house(directory / 'house.db')}"
    else:
        with shared_cluster().borrowed() as url:
            yield url


def is_postgresql(place):
    return str(place).startswith("postgresql:")


def connect(place):
    """To a URL or to SQLite's file, as an operator with sqlite3 or psql would."""
    assert place, "a house in PostgreSQL has a URL, and no path"
    if is_postgresql(place):
        return closing(psycopg.connect(place))
    return closing(sqlite3.connect(str(place).removeprefix("sqlite:///")))


def query(place, sql, *parameters):
    if parameters and is_postgresql(place):
        sql = sql.replace("%", "%%").replace("?", "%s")
    with connect(place) as db, db:
        cursor = db.execute(sql, parameters) if parameters else db.execute(sql)
        return cursor.fetchall() if cursor.description else []


def dump(place):
    """Every row, as a line of text."""
    with connect(place) as db:
        if not is_postgresql(place):
            return list(db.iterdump())
        tables = db.execute(TABLES)
        each = [f"SELECT '{name}' || CAST(t AS text) FROM {name} t" for (name,) in tables]
        return sorted(line for (line,) in db.execute(" UNION ALL ".join(each))) if each else []


@contextmanager
def fail_after(url, write):
    """Such as `INSERT ON transfers`. Only that statement fails, so the rollback has to be ours."""
    fault, table = "BEGIN SELECT abs(-9223372036854775808); END", ""
    if is_postgresql(url):
        body = "BEGIN RAISE disk_full; END"
        query(
            url, f"CREATE OR REPLACE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS '{body}'"
        )
        fault, table = "EXECUTE FUNCTION fault()", f" ON {write.split()[-1]}"
    query(url, f"CREATE TRIGGER fault AFTER {write} {fault}")
    yield
    query(url, f"DROP TRIGGER fault{table}")


def reword_views(db, old, new, round_id=None):
    """Changes text inside stored rounds, which SQL cannot reach as they are packed."""
    changed = 0
    for id, view in db.execute(select(rounds.c.id, rounds.c.view)).all():
        if round_id in (None, id) and old.encode() in (text := unpack(view)):
            reworded = pack(text.replace(old.encode(), new.encode()))
            changed += db.execute(update(rounds).filter_by(id=id).values(view=reworded)).rowcount
    assert changed, old


@contextmanager
def old_migration(db, name):
    """Its module, to be run on today's rounds, which it sees as they were stored in its day."""
    columns = [column for column in played.c if column is not played.c.view]
    old = Table(
        "rounds",
        MetaData(),
        *(Column(column.name, column.type) for column in columns),
        Column("view", Text),
        prefixes=["TEMPORARY"],  # It hides the real one.
    )
    rows = [
        row._asdict() | {"view": unpack(row.view).decode()} for row in db.execute(select(played))
    ]
    old.create(db)
    db.execute(old.insert(), rows)
    with Operations.context(MigrationContext.configure(db)):
        yield import_module(f"cutcard.house.storage.migrations.versions.{name}")
    old.drop(db)
