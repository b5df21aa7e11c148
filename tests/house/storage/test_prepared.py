from datetime import UTC, datetime

import pytest
from sqlalchemy import Text, insert, select, type_coerce
from sqlalchemy.exc import IntegrityError

from cutcard.house.storage.prepared import Prepared, given
from cutcard.house.storage.schema import now, players, rounds, shoes, tokens
from tests.support.house.casino import WIN


@pytest.mark.parametrize("table", [players, rounds, shoes, tokens], ids=str)
def test_a_prepared_statement_reads_what_sqlalchemy_reads(casino, player, table):
    casino.deal(player, WIN)
    with casino.house.database.reading() as db:
        (row,), (expected,) = Prepared(select(table)).run(db), db.execute(select(table))
    assert row._asdict() == expected._asdict()
    assert list(map(type, row)) == list(map(type, expected))


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("2027-01-01T00:30:00+01:00", "2026-12-31 23:30:00.000000"),
        ("0999-02-03T04:05:06.000700+00:00", "0999-02-03 04:05:06.000700"),
    ],
)
def test_a_moment_is_read_in_utc_and_is_the_text_that_sqlite_has_always_held(
    casino, written, stored
):
    moment = datetime.fromisoformat(written)
    with casino.house.database.writing() as db:
        Prepared(insert(players)).run(db, id=99, next_server_seed=b"", created_at=moment)
        its = select(players.c.created_at).filter_by(id=99)
        assert db.scalar(its).isoformat() == moment.astimezone(UTC).isoformat()
        if db.dialect.name == "sqlite":
            as_text = type_coerce(players.c.created_at, Text)
            assert db.scalar(its.with_only_columns(as_text)) == stored


def test_an_error_is_sqlalchemys_and_shows_no_value(casino):
    secret = {"sha256": b"a secret", "player_id": 987654, "created_at": now()}
    with pytest.raises(IntegrityError) as raised, casino.house.database.writing() as db:
        Prepared(insert(tokens)).run(db, **secret)
    assert "a secret" not in str(raised.value)


@pytest.mark.databases("sqlite")
def test_a_value_that_is_left_out_is_never_taken_for_null(casino):
    with casino.house.database.writing() as db:
        with pytest.raises(TypeError, match="created_at"):
            Prepared(insert(players)).run(db, next_server_seed=b"")
        with pytest.raises(KeyError, match="id"):
            Prepared(select(players).filter_by(**given("id"))).run(db)
