"""Shared tables in the office: open a standing one, and see, pause or close any."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from cutcard.house.mistakes import Mistakes, line_of_text
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.paging import Page, one_page, page_of
from cutcard.house.storage.schema import shared_tables
from cutcard.house.tables.shared import table_store
from cutcard.house.tables.shared.publishing import publish
from cutcard.house.tables.shared.seating import LONGEST_CLOCK_S, Clocks
from cutcard.house.tables.shared.table import SharedTable, TablePhase
from cutcard.house.tables.shared.table_store import IS_OPEN
from cutcard.rules.errors import Refusal

MOST_STANDING = 100
LONGEST_NAME = 40

_IS_STANDING = shared_tables.c.name.is_not(None)


@dataclass(frozen=True)
class SeatedAccount:
    player: int  # As the office numbers them, not as the table does.
    name: str
    seats: list[int]


@dataclass(frozen=True)
class TableDetails:
    id: str
    name: str | None
    game: str
    currency: str
    phase: TablePhase
    closing: bool
    bet_seconds: int
    decision_seconds: int
    opened_by: int | None
    opened_at: datetime
    players: list[SeatedAccount]
    last_round: str | None
    stamp: str


@dataclass(frozen=True)
class Tables(Page[TableDetails]):
    stamp: str  # Of the standing ones, for opening another.


def search(tx: Transaction, before: int | None = None, standing: bool | None = None) -> Tables:
    """Those that are open, the latest first."""
    its = select(shared_tables.c.table_id.label("id")).where(IS_OPEN)
    if standing is not None:
        its = its.where(_IS_STANDING if standing else ~_IS_STANDING)
    rows = tx.db.execute(one_page(its, shared_tables.c.table_id, before)).all()
    page = page_of(rows, lambda row: _details(tx, table_store.load(tx.db, row.id)))
    return Tables(page.items, page.next, stamp_of(_standing_names(tx)))


def find(tx: Transaction, link: str) -> TableDetails:
    return _details(tx, _load(tx, link))


def open_standing(
    tx: Transaction, typed_name: str, game_id: str, code: str, clocks: Clocks
) -> TableDetails:
    """It is listed in the lobby until it is closed."""
    names, currency = _standing_names(tx), tx.currency(code.upper())
    tx.check_stamp(stamp_of(names), "the list of standing tables")
    name = line_of_text("name", typed_name, LONGEST_NAME)
    mistakes = {
        field: f"a time is from 1 to {LONGEST_CLOCK_S:,} seconds"
        for field, seconds in clocks._asdict().items()
        if not 1 <= seconds <= LONGEST_CLOCK_S
    }
    if not name or name.casefold() in map(str.casefold, names):
        mistakes["name"] = "give it a name that no other standing table has"
    if game_id not in tx.catalogue.released(tx.db, currency.code):
        mistakes["game"] = f"this game is not in production in {currency.code}"
    if mistakes:
        raise Mistakes("bad-table", mistakes)
    if len(names) >= MOST_STANDING:
        raise Refusal("too-many-tables", f"there are {MOST_STANDING} standing tables; close one")
    table_id = table_store.add(tx.db, game_id, currency.code, name=name, **clocks._asdict())
    table = table_store.load(tx.db, table_id)
    opened = Change("Standing table", None, f"{name}: {game_id} in {currency.code}")
    tx.record("open-table", _subject(table), opened)
    return _details(tx, table)


def set_paused(tx: Transaction, link: str, paused: bool) -> TableDetails:
    """In mid-round too. Its clocks stop, and start again in full."""
    table = _load(tx, link)
    if table.paused != paused:
        tx.check_stamp(_stamp(tx, table), "this table")
        if table.closed_at:
            raise Refusal("table-closed", "this table has closed")
        table.paused = paused
        states = ("running", "paused") if paused else ("paused", "running")
        _change(tx, table, "pause-table" if paused else "resume-table", Change("Table", *states))
    return _details(tx, table)


def close(tx: Transaction, link: str) -> TableDetails:
    """An open round is played to its end first, even if it was paused."""
    table = _load(tx, link)
    if not table.closing:
        tx.check_stamp(_stamp(tx, table), "this table")
        table.closing, table.paused = True, False
        _change(tx, table, "close-table", Change("Table", "open", "closed"))
    return _details(tx, table)


def _change(tx: Transaction, table: SharedTable, action: str, change: Change) -> None:
    publish(tx.db, tx.catalogue, table)
    table_store.call_dealer(tx.db, table.id)  # For whatever fell due during a pause.
    tx.record(action, _subject(table), change)


def _load(tx: Transaction, link: str) -> SharedTable:
    return table_store.load(tx.db, table_store.id_of(tx.db, link))


def _subject(table: SharedTable) -> str:
    return f"tables/{table.link}"


def _standing_names(tx: Transaction) -> list[str]:
    return sorted(tx.db.scalars(select(shared_tables.c.name).where(IS_OPEN, _IS_STANDING)))


def _stamp(tx: Transaction, table: SharedTable) -> str:
    """By the log's lines, so that Resume cannot end a later pause."""
    return stamp_of(table.link, sorted(audit_log.latest(tx.db, _subject(table)).items()))


def _details(tx: Transaction, table: SharedTable) -> TableDetails:
    return TableDetails(
        id=table.link,
        name=table.name,
        game=table.game_id,
        currency=table.currency,
        phase=table.phase,
        closing=table.closing and not table.closed_at,
        bet_seconds=table.bet_seconds,
        decision_seconds=table.decision_seconds,
        opened_by=table.opened_by,
        opened_at=table.created_at,
        players=[SeatedAccount(s.player_id, s.name, sorted(s.seats)) for s in table.seated],
        last_round=table.dealt.round.id if table.dealt else None,
        stamp=_stamp(tx, table),
    )
