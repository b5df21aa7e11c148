"""Lists the lab's tables, and lets their rules and transfers, but no others, be deleted."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_IS_THE_LABS = {
    "transfers": "EXISTS (SELECT 1 FROM accounts WHERE id = OLD.debit_account_id AND mode = 'lab')",
    "rule_versions": (
        "substr(OLD.game_id, 1, 4) = 'lab+' "
        "AND NOT EXISTS (SELECT 1 FROM games WHERE id = OLD.game_id)"
    ),
}


def upgrade() -> None:
    op.create_table(
        "lab_tables",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("player_id", _KEY, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("rule_version", sa.Text, sa.ForeignKey("rule_versions.version"), nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_lab_tables_opened_at", "lab_tables", ["opened_at"])
    for table in ("lab_tables", "shoes", "rounds"):
        op.create_index(f"ix_{table}_rule_version", table, ["rule_version"])
    _list_tables()
    for table, is_the_labs in _IS_THE_LABS.items():
        _let_go(table, is_the_labs)


def _list_tables() -> None:
    db = op.get_bind()
    drafts = (
        "SELECT game_id, version FROM rule_versions WHERE game_id NOT IN (SELECT id FROM games)"
    )
    listing = sa.text(
        "INSERT INTO lab_tables SELECT game_id, :player_id, version, created_at "
        "FROM rule_versions WHERE version = :version"
    )
    for game_id, version in db.execute(sa.text(drafts)).all():
        if named := re.fullmatch(r"lab\+(\d+)-[0-9a-f]{12}", game_id):
            db.execute(listing, {"player_id": int(named[1]), "version": version})


def _let_go(table: str, is_the_labs: str) -> None:
    trigger, refusal = f"{table}_never_delete", f"'{table} is append-only'"
    if op.get_bind().dialect.name == "postgresql":
        op.execute(f"DROP TRIGGER {trigger} ON {table}")
        op.execute(
            f"CREATE FUNCTION {trigger}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            f"IF {is_the_labs} THEN RETURN OLD; END IF; "
            f"RAISE integrity_constraint_violation USING MESSAGE = {refusal}; END $$"
        )
        action = f"FOR EACH ROW EXECUTE FUNCTION {trigger}()"
    else:
        op.execute(f"DROP TRIGGER {trigger}")
        action = f"WHEN NOT ({is_the_labs}) BEGIN SELECT RAISE(ABORT, {refusal}); END"
    op.execute(f"CREATE TRIGGER {trigger} BEFORE DELETE ON {table} {action}")
