"""Any player's rounds. An operator gets the player's own view, so no hole card and no live seed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal

from sqlalchemy import ColumnElement, func, select

from cutcard.engine.bets import ALONE
from cutcard.engine.view import View, own_view
from cutcard.engine.void import voided
from cutcard.fairness.seeds import commitment
from cutcard.house.money.booking import book_events
from cutcard.house.money.ledger import Mode
from cutcard.house.office.audit_log import Change
from cutcard.house.office.players import site_players
from cutcard.house.office.transaction import Transaction, required_reason
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.paging import Page, one_page, page_of
from cutcard.house.storage.schema import round_players, rounds, shared_tables, tables
from cutcard.house.tables import round_store, seats, shoes
from cutcard.house.tables.round_store import played
from cutcard.house.tables.shared import table_store
from cutcard.house.tables.shared.publishing import publish
from cutcard.rules.errors import Refusal, quoted
from cutcard.rules.files.rule_file import RuleFile

State = Literal["open", "finished", "void"]

SHORT_ID = 8

_IN_STATE = {
    "open": rounds.c.id.in_(select(rounds.c.id).filter_by(finished_at=None)),
    "finished": rounds.c.finished_at.is_not(None) & rounds.c.voided_at.is_(None),
    "void": rounds.c.voided_at.is_not(None),
}


@dataclass(frozen=True, slots=True)
class RoundSearch:
    player: int | None = None
    game: str | None = None
    currency: str | None = None
    state: State | None = None
    day: date | None = None  # In UTC.
    mode: Mode = Mode.PRODUCTION
    site: int | None = None


@dataclass(frozen=True)
class RoundPlayer:
    player: int
    number: int  # In the bets, actions and events of a shared round.
    staked: int
    returned: int
    golden_chip: int | None  # The grant that it came from.


@dataclass(frozen=True)
class RoundLine:
    """Of a shared round, the money is the whole table's, unless one player's was searched for."""

    id: str
    player: int  # That one, or else the first.
    players: list[RoundPlayer]
    game: str
    game_version: str
    currency: str
    mode: Mode
    state: State
    step: int
    staked: int
    returned: int
    golden_chip: int | None  # The grant that it came from.
    dealt_at: datetime
    acted_at: datetime
    stamp: str


@dataclass(frozen=True)
class RoundDetails(RoundLine):
    view: View
    actions: tuple[str, ...]
    commitment: str
    client_seed: str
    server_seed: str | None  # Once the shoe is retired.
    table: str | None  # If it is shared.


def search(tx: Transaction, wanted: RoundSearch, before: str | None = None) -> Page[RoundLine]:
    # The ids come first, from an index, so that only the rounds that are shown are read.
    ids = one_page(select(rounds.c.id).where(*_tests(tx, wanted)), rounds.c.id, before)
    query = select(played).where(played.c.id.in_(ids)).order_by(played.c.id.desc(), played.c.number)
    parts = {id: list(rows) for id, rows in groupby(tx.db.execute(query), attrgetter("id"))}
    firsts = [rows[0] for rows in parts.values()]
    return page_of(firsts, lambda row: _line(parts[row.id], wanted.player))


def find(tx: Transaction, round_id: str) -> RoundDetails:
    row, *_ = parts = _parts(tx, round_id)
    stored, shoe = round_store.stored_round(row), shoes.find(tx.db, row.shoe_id)
    return RoundDetails(
        **vars(_line(parts)),
        view=stored.view,
        actions=stored.actions,
        commitment=commitment(shoe.seeds.server),
        client_seed=shoe.seeds.client,
        server_seed=shoe.shown_seed,
        table=tx.db.scalar(select(shared_tables.c.link).filter_by(table_id=row.table_id)),
    )


def known_as(typed: str) -> ColumnElement[bool]:
    """By its whole id, or by the end of it that the lists show."""
    id = typed.strip().lstrip("….").lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORT_ID}}}", id):
        return rounds.c.id == id
    ids = rounds.alias().c.id  # Asked for alone, so that an index is read and not every round.
    return rounds.c.id.in_(select(ids).where(ids.endswith(id)))


def whole_id(tx: Transaction, typed: str) -> str:
    """Of the latest round that is known so."""
    found = tx.db.scalar(select(func.max(rounds.c.id)).where(known_as(typed)))
    return str(_row(tx, found or typed).id)


def rules_of(tx: Transaction, round_id: str) -> RuleFile:
    row = _row(tx, round_id)
    return tx.catalogue.bound(tx.db, row.rule_version, row.sheet_id)


def void(tx: Transaction, round_id: str, reason: str, step: int | None = None) -> None:
    """For everyone. With a step or a stamp, only if nobody has acted since the operator looked."""
    before, _, bettors = seats.everyone_in(tx.db, _row(tx, round_id).id)
    if before.view.finished:
        raise Refusal("round-over", "the round is over; adjust the balance if it needs correcting")
    if step not in (None, before.step):
        raise Refusal("stale-step", "a player has acted since; look at the round again")
    tx.check_stamp(_stamp(before), "this round")
    reason = required_reason(reason)
    after = before.showing(voided(before.view), voided=True)
    round_store.save(tx.db, after)
    refunded = book_events(tx.db, after, bettors, len(before.view.events))
    shoes.retire(tx.db, after.shoe_id)  # Or the next round would get the cards just seen.
    if bettors[0].number != ALONE:
        table = table_store.load(tx.db, after.table_id)
        table.is_round_changed = True
        publish(tx.db, tx.catalogue, table)
    write = tx.currency(after.currency).write
    for (wallet, *_), (now, *_) in zip(bettors, refunded, strict=True):
        tx.record(
            "void-round",
            f"players/{wallet.player_id}",
            Change(f"Round {round_id}", "open", "void"),
            Change("Balance", write(wallet.balance_minor), write(now.balance_minor)),
            reason=reason,
        )


def _stamp(stored: round_store.StoredRound) -> str:
    return stamp_of(stored.id, stored.step)


def _tests(tx: Transaction, wanted: RoundSearch) -> list[ColumnElement[bool]]:
    at = select(tables.c.id).filter_by(mode=wanted.mode)
    if wanted.game is not None:
        at = at.filter_by(game_id=wanted.game)
    if wanted.currency is not None:
        at = at.filter_by(currency=wanted.currency.upper())
    if wanted.site is not None:  # Its players sit at no shared table.
        at = at.where(tables.c.player_id.in_(site_players.of_site(tx, wanted.site)))
    tests: list[ColumnElement[bool]] = [rounds.c.table_id.in_(at)]
    if wanted.player is not None:  # Given two lists, SQLite would look for every pair.
        own = select(round_players.c.round_id).filter_by(player_id=wanted.player)
        tests = [rounds.c.id.in_(own), at.filter_by(id=rounds.c.table_id).exists()]
    if wanted.state:
        tests.append(_IN_STATE[wanted.state])
    if wanted.day:
        first, last = (datetime.combine(wanted.day, at, UTC) for at in (time.min, time.max))
        tests.append(rounds.c.id.between(*round_store.ids_between(first, last)))
    return tests


def _parts(tx: Transaction, round_id: str) -> Sequence[Any]:
    """Its rows of `played`, one for each player."""
    parts = tx.db.execute(select(played).filter_by(id=round_id).order_by(played.c.number)).all()
    if not parts:
        raise Refusal("no-such-round", f"there is no round {quoted(round_id)}")
    return parts


def _row(tx: Transaction, round_id: str) -> Any:
    return _parts(tx, round_id)[0]


def _line(parts: Sequence[Any], searched: int | None = None) -> RoundLine:
    row = next((part for part in parts if part.player_id == searched), parts[0])
    stored = round_store.stored_round(row)
    own = {part.player_id: own_view(stored.view, part.number) for part in parts}
    money = own[searched] if searched else stored.view
    return RoundLine(
        id=row.id,
        player=row.player_id,
        players=[
            RoundPlayer(part.player_id, part.number, view.staked, view.returned, part.chip_grant_id)
            for part, view in zip(parts, own.values(), strict=True)
        ],
        game=row.game_id,
        game_version=row.rule_version,
        currency=row.currency,
        mode=Mode(row.mode),
        state="void" if stored.voided else "finished" if stored.view.finished else "open",
        step=stored.step,
        staked=money.staked,
        returned=money.returned,
        golden_chip=row.chip_grant_id,
        dealt_at=row.created_at,
        acted_at=row.acted_at,
        stamp=_stamp(stored),
    )
