"""Running totals for the reports, kept so that players never queue on a row.

A round only appends to `new_takings`. A connection that has appended enough lines moves them all
into the totals. A report reads both, so it is never behind.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, case, delete, insert, select

from cutcard.house.money.ledger import Mode
from cutcard.house.money.takings import bets_of
from cutcard.house.storage.backends import insert_into
from cutcard.house.storage.prepared import Prepared
from cutcard.house.storage.schema import (
    bet_takings,
    new_takings,
    now,
    player_takings,
    players,
    site_takings,
)
from cutcard.house.tables.round_store import StoredRound
from cutcard.rules.game import MAIN

LINES_A_POSTING = 256
_APPENDED = "takings appended"

_Line = Mapping[Any, Any]
_APPEND = Prepared(insert(new_takings))


def record(db: Connection, stored: StoredRound, player_ids: Mapping[int, int]) -> None:
    """Once for a round, in the transaction that ends it. Its players come by their numbers."""
    if stored.mode != Mode.PRODUCTION:
        return
    of_round = {
        "day": now().date(),
        "currency": stored.currency,
        "game_id": stored.game_id,
        "rule_version": stored.rule_version,
    }
    for number, bet in bets_of(stored.view):
        _APPEND.run(db, **of_round, **bet, player_id=player_ids[number])
        db.info[_APPENDED] = db.info.get(_APPENDED, 0) + 1


def post_if_due(db: Connection) -> None:
    """Once in a transaction and last, since it locks totals that other workers add to."""
    if db.info.get(_APPENDED, 0) >= LINES_A_POSTING:
        db.info[_APPENDED] = 0
        post(db)


def post(db: Connection) -> None:
    """Lines that another worker is posting are left to it."""
    free = select(new_takings.c.id).with_for_update(skip_locked=True)
    taken = delete(new_takings).where(new_takings.c.id.in_(free)).returning(new_takings)
    lines = db.execute(taken).mappings().all()
    _add(db, bet_takings, lines)
    _add(db, site_takings, _of_sites(db, lines))
    # Every player has one line for the main bet, so that alone counts the round.
    uncounted = {"rounds": 0, "voided": 0}
    _add(
        db,
        player_takings,
        [each if each["bet"] == MAIN else {**each, **uncounted} for each in lines],
    )


def _of_sites(db: Connection, lines: Sequence[_Line]) -> list[_Line]:
    """Those of the sites' players, each with its site."""
    theirs = players.c.id.in_({line["player_id"] for line in lines})
    sites = dict(db.execute(select(players.c.id, players.c.site_id).where(theirs)).all())
    return [{**line, "site_id": id} for line in lines if (id := sites.get(line["player_id"]))]


def _add(db: Connection, totals: Table, lines: Iterable[_Line]) -> None:
    key = [column.name for column in totals.primary_key]
    figures = [column.name for column in totals.columns if not column.primary_key]
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    for line in lines:
        place = tuple(line[name] for name in key)
        row = rows.setdefault(place, dict(zip(key, place, strict=True)) | dict.fromkeys(figures, 0))
        for name in figures:
            row[name] = max(row[name], line[name]) if name == "largest" else row[name] + line[name]
    if not rows:
        return
    adding = insert_into(db, totals)
    old, new = totals.c, adding.excluded
    sums = {name: old[name] + new[name] for name in figures}
    if "largest" in sums:
        sums["largest"] = case((new.largest > old.largest, new.largest), else_=old.largest)
    # In one order, so that two workers who post at once cannot deadlock.
    in_order = [rows[place] for place in sorted(rows)]
    db.execute(adding.on_conflict_do_update(index_elements=key, set_=sums), in_order)
