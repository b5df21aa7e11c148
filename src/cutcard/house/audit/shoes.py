"""Every shoe and its rounds in order: no card skipped or dealt twice, and no seed used again."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import Connection, exists, func, null, or_, select, union_all

from cutcard.house.audit.books import DEBIT, ENTRIES, OWNER
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import AnyRow, faults_in, pages, streamed
from cutcard.house.audit.rounds import Replayer
from cutcard.house.storage.schema import (
    players,
    round_players,
    rounds,
    shared_tables,
    shoes,
    table_players,
    tables,
    transfers,
)
from cutcard.house.tables.round_store import played

_PLAYED = select(played, players.c.site_id).outerjoin(players, players.c.id == played.c.player_id)
_PARTS = select(rounds.c.id).select_from(
    rounds.outerjoin(round_players)
    .outerjoin(tables, tables.c.id == rounds.c.table_id)
    .outerjoin(shoes, shoes.c.id == rounds.c.shoe_id)
)
_MISFITS = {
    "its shoe is missing": shoes.c.id.is_(None),
    "its table is missing": tables.c.id.is_(None),
    "it has no player": round_players.c.player_id.is_(None),
    "its shoe is another table's": shoes.c.table_id != rounds.c.table_id,
    "it is at another player's table": tables.c.player_id != round_players.c.player_id,
    "its player is not the one with that number at its table": tables.c.player_id.is_(None)
    & ~exists().where(
        table_players.c.table_id == rounds.c.table_id,
        *(table_players.c[name] == round_players.c[name] for name in ("player_id", "number")),
    ),
    "its player's record has another currency or end": or_(
        round_players.c.currency != tables.c.currency,
        round_players.c.finished_at.is_distinct_from(rounds.c.finished_at),
    ),
}

_Played = tuple[list[AnyRow], AnyRow, list[AnyRow]]  # A round's players, its shoe and its entries.


def check_shoes(
    db: Connection, findings: Findings, replayer: Replayer, after_shoe: int | None = None
) -> None:
    for shoe, dealt in groupby(_rounds(db, after_shoe), key=lambda each: each[1]):
        findings.shoes += 1
        for fault in _faults(shoe, dealt, replayer):
            findings.add("shoe", f"shoe {shoe.id}", fault)
    for (id,), fault in faults_in(db, _PARTS, _MISFITS):
        findings.add("round", f"round {id}", fault)
    has_round = select(rounds.c.id).where(rounds.c.shoe_id == shoes.c.id).exists()
    for (id,) in streamed(db, select(shoes.c.id).where(~has_round)):
        findings.add("shoe", f"shoe {id}", "its rounds are missing")


def check_seeds(db: Connection, findings: Findings) -> None:
    waiting = select(players.c.id.label("player_id"), players.c.next_server_seed.label("seed"))
    used = select(tables.c.player_id, shoes.c.server_seed).join_from(shoes, tables)
    at_tables = select(null(), shared_tables.c.next_server_seed)
    seeds = union_all(waiting, used, at_tables).subquery()
    reused = select(func.min(seeds.c.player_id), func.count()).group_by(seeds.c.seed)
    for player_id, times in streamed(db, reused.having(func.count() > 1)):
        whose = f"player {player_id}" if player_id else "the shared tables"
        findings.add("shoe", whose, f"one server seed is there {times} times")


def _rounds(db: Connection, after_shoe: int | None) -> Iterator[_Played]:
    place = rounds.c.shoe_id, rounds.c.rounds_before
    wanted = select(rounds.c.id, *place)
    if after_shoe is not None:
        wanted = wanted.where(rounds.c.shoe_id > after_shoe)
    booked = select(transfers, OWNER, DEBIT.c.currency, DEBIT.c.mode).select_from(ENTRIES)
    for page in pages(db, wanted, *place):
        its_shoes = select(shoes).where(shoes.c.id.between(page[0].shoe_id, page[-1].shoe_id))
        by_id, ids = {shoe.id: shoe for shoe in db.execute(its_shoes)}, [row.id for row in page]
        parts, entries = defaultdict(list), defaultdict(list)
        for part in db.execute(_PLAYED.where(played.c.id.in_(ids))):
            parts[part.id].append(part)
        for entry in db.execute(booked.where(transfers.c.round_id.in_(ids))):
            entries[entry.round_id].append(entry)
        for row in page:
            if row.id in parts:  # Otherwise it is among the misfits.
                yield parts[row.id], by_id[row.shoe_id], entries[row.id]


def _faults(shoe: AnyRow, dealt: Iterator[_Played], replayer: Replayer) -> Iterator[str]:
    rounds_dealt = cards_dealt = 0
    is_spent = False
    for parts, _, entries in dealt:
        replayer.check(parts, shoe, entries)
        round = parts[0]
        name, cut_card = f"round {round.id}", replayer.cut_card(round)
        if (round.rounds_before, round.cards_before) != (rounds_dealt, cards_dealt):
            yield (
                f"{name} starts after {round.rounds_before} rounds and {round.cards_before} cards, "
                f"but those before it come to {rounds_dealt} and {cards_dealt}"
            )
        if is_spent or (cut_card == 0 and cards_dealt):
            yield f"{name} was dealt after the shoe had to be retired"
        if round.finished_at is None and shoe.retired_at is not None:
            yield f"its seed is shown while {name} is still open"
        rounds_dealt, cards_dealt = round.rounds_before, round.cards_before
        if round.finished_at is not None and round.voided_at is None:
            rounds_dealt, cards_dealt = rounds_dealt + 1, cards_dealt + round.cards_dealt
            is_spent = cut_card is not None and cards_dealt >= cut_card
        is_spent |= round.voided_at is not None
    if (shoe.rounds_dealt, shoe.cards_dealt) != (rounds_dealt, cards_dealt):
        yield (
            f"it counts {shoe.rounds_dealt} rounds and {shoe.cards_dealt} cards, "
            f"but its rounds come to {rounds_dealt} and {cards_dealt}"
        )
    if is_spent and shoe.retired_at is None:
        yield "it is still in use, after its cut card or a void round"
