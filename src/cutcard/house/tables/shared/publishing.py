"""What follows any change at a shared table: seats are freed, clocks are set, and all are told."""

from sqlalchemy import Connection

from cutcard.house.games.catalogue import Catalogue
from cutcard.house.storage.schema import now
from cutcard.house.tables import shoes
from cutcard.house.tables.shared import table_store, updates
from cutcard.house.tables.shared.table import SharedTable


def publish(db: Connection, catalogue: Catalogue, table: SharedTable) -> None:
    for sitter in table.seated:
        if (sitter.is_going or table.closing) and not table.has_hands(sitter):
            sitter.unseat()
    if table.closing and not (table.in_play or table.closed_at):
        table.closed_at = now()
        retire_shoe(db, table)
    set_clocks(table)
    if table_store.save(db, table):
        updates.append(db, catalogue, table)


def set_clocks(table: SharedTable) -> None:
    """Each runs on from when it was started. A pause stops them, and they start again in full."""

    def due(is_running: bool, so_far: int | None, seconds: int) -> int | None:
        return (
            (so_far or table.time.ms + 1000 * seconds) if is_running and not table.paused else None
        )

    awaited = [turn.player for turn in table.in_play.round.view.turns] if table.in_play else []
    for sitter in table.sitters:
        sitter.due_ms = due(sitter.number in awaited, sitter.due_ms, table.decision_seconds)
    has_bets = any(sitter.wager for sitter in table.seated)
    table.bets_due_ms = due(has_bets, table.bets_due_ms, table.bet_seconds)


def retire_shoe(db: Connection, table: SharedTable) -> None:
    """With no round open. Its rounds then have their proofs."""
    if table.dealt and (shoe := table.shoe):
        shoes.retire(db, shoe.id)
        table.show(table.dealt._replace(shoe=shoes.find(db, shoe.id)))
