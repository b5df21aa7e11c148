"""PostgreSQL's form of the triggers that several migrations make."""

from alembic import op


def make_append_only(table: str) -> None:
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only'; "
        "END $$"
    )
    for change in ("update", "delete", "truncate"):
        op.execute(
            f"CREATE TRIGGER {table}_never_{change} BEFORE {change} ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
