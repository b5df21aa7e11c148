"""Every shoe and its rounds in order: no card skipped or dealt twice, and no seed used again."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import Connection, func, select, union_all

from cutcard.house.audit.books import DEBIT, ENTRIES, OWNER
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import AnyRow, pages, streamed
from cutcard.house.audit.rounds import ROUNDS, Replayer
from cutcard.house.storage.schema import players, rounds, shoes, transfers

_TABLE = ("player_id", "game_id", "rule_version", "currency", "mode")

_Played = tuple[AnyRow, AnyRow | None, list[AnyRow]]  # A round, its shoe and its entries.


def check_shoes(
    db: Connection, findings: Findings, replayer: Replayer, after_shoe: int | None = None
) -> None:
    for shoe, played in groupby(_rounds(db, after_shoe), key=lambda each: each[1]):
        findings.shoes += shoe is not None
        if shoe is None:
            for round, *_ in played:
                findings.add("shoe", f"round {round.id}", f"its shoe, {round.shoe_id}, is missing")
            continue
        for fault in _faults(shoe, played, replayer):
            findings.add("shoe", f"shoe {shoe.id}", fault)
    has_round = select(rounds.c.id).where(rounds.c.shoe_id == shoes.c.id).exists()
    for (id,) in streamed(db, select(shoes.c.id).where(~has_round)):
        findings.add("shoe", f"shoe {id}", "its rounds are missing")


def check_seeds(db: Connection, findings: Findings) -> None:
    waiting = select(players.c.id.label("player_id"), players.c.next_server_seed.label("seed"))
    seeds = union_all(waiting, select(shoes.c.player_id, shoes.c.server_seed)).subquery()
    reused = select(func.min(seeds.c.player_id), func.count()).group_by(seeds.c.seed)
    for player_id, times in streamed(db, reused.having(func.count() > 1)):
        findings.add("shoe", f"player {player_id}", f"one server seed is there {times} times")


def _rounds(db: Connection, after_shoe: int | None) -> Iterator[_Played]:
    wanted = ROUNDS
    if after_shoe is not None:
        wanted = wanted.where(rounds.c.shoe_id > after_shoe)
    booked = select(transfers, OWNER, DEBIT.c.currency, DEBIT.c.mode).select_from(ENTRIES)
    for page in pages(db, wanted, rounds.c.shoe_id, rounds.c.rounds_before):
        its_shoes = select(shoes).where(shoes.c.id.between(page[0].shoe_id, page[-1].shoe_id))
        by_id = {shoe.id: shoe for shoe in db.execute(its_shoes)}
        entries = defaultdict(list)
        for entry in db.execute(booked.where(transfers.c.round_id.in_([row.id for row in page]))):
            entries[entry.round_id].append(entry)
        for row in page:
            yield row, by_id.get(row.shoe_id), entries[row.id]


def _faults(shoe: AnyRow, played: Iterator[_Played], replayer: Replayer) -> Iterator[str]:
    rounds_dealt = cards_dealt = 0
    is_spent = False
    for round, _, entries in played:
        replayer.check(round, shoe, entries)
        name, cut_card = f"round {round.id}", replayer.cut_card(round)
        if any(round._mapping[column] != shoe._mapping[column] for column in _TABLE):
            yield f"{name} is of another player, game, version, currency or mode"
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
