"""One round: played again from its seeds and its pinned rules, and held against its entries."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter

from sqlalchemy import Connection, select

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.view import View
from cutcard.engine.void import was_played_out
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.replay import cards_drawn, difference, misdeal, replay
from cutcard.fairness.seeds import Seeds
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import AnyRow
from cutcard.house.audit.takings import BetTakings
from cutcard.house.games.limit_sheets import bound_by, stored_sheet
from cutcard.house.games.limits import check_limits
from cutcard.house.money.booking import transfers_of
from cutcard.house.money.ledger import Transfer
from cutcard.house.storage.schema import rule_versions
from cutcard.house.tables.dealing import Shuffler
from cutcard.house.tables.round_store import StoredRound, stored_round
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game

_FIRST_VERSION = 1
_VERSIONS_IN_MEMORY = 64
_WALLET = attrgetter("player_id", "currency", "mode")
# A row that has been tampered with can hold anything.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, zlib.error)


class _Fault(Exception):
    """The round is not what its seeds, its rules and its actions give."""


class Replayer:
    def __init__(
        self, db: Connection, findings: Findings, takings: BetTakings, shuffler: Shuffler
    ) -> None:
        self._db, self._findings, self._takings, self._shuffler = db, findings, takings, shuffler
        self._rules = lru_cache(_VERSIONS_IN_MEMORY)(self._read_rules)
        self._game = lru_cache(_VERSIONS_IN_MEMORY)(self._bound_game)

    def check(self, parts: Sequence[AnyRow], shoe: AnyRow, entries: Sequence[AnyRow]) -> None:
        """`parts` are its rows of `played`, one for each player, with their `site_id`."""
        row = parts[0]
        self._findings.rounds += 1
        self._findings.open_rounds += row.finished_at is None
        subject, view = f"round {row.id}", None
        try:
            stored = stored_round(row)
            view = stored.view
            # Where the record is wrong, the entries and takings answer to the replay.
            view, fault = self._replayed(parts, stored, shoe)
        except _Fault as error:
            fault = str(error)
        except _DAMAGE as error:
            cause = str(error).partition("\n")[0]
            fault = f"its record is damaged: {cause}"
        if fault:
            self._findings.add("round", subject, fault)
        if view is not None:
            for detail in _entry_faults(parts, view, entries):
                self._findings.add("entries", subject, detail)
            with suppress(*_DAMAGE):  # Only a record already named can fail here.
                self._takings.add(stored, view, {part.number: part.site_id for part in parts})

    def cut_card(self, row: AnyRow) -> int | None:
        """Where the round's own limits had it. None if they are damaged, which `check` names."""
        with suppress(_Fault, *_DAMAGE):
            return self._game(row.rule_version, row.sheet_id).cut_card
        return None

    def _replayed(
        self, parts: Sequence[AnyRow], stored: StoredRound, shoe: AnyRow
    ) -> tuple[View, str | None]:
        row, chip_seats = parts[0], [part.chip_seat for part in parts if part.chip_seat]
        _check_version("engine", row.engine_version, ENGINE_VERSION)
        _check_version("shuffle", shoe.shuffle_version, SHUFFLE_VERSION)
        game = self._game(stored.rule_version, stored.sheet_id)
        seeds = Seeds(shoe.server_seed, shoe.client_seed)
        shuffled = self._shuffler(game, seeds, stored.cards_before, stored.rounds_before)
        try:
            view = replay(game, shuffled, stored.bets, stored.actions, chip_seats, stored.voided)
            check_limits(game, view.bets)
            fault = difference(stored.view, view)
        except Refusal as refusal:
            view, fault = stored.view, f"it cannot be played as stored: {refusal}"
        if wrong_card := misdeal(stored.view.events, shuffled):
            return view, wrong_card
        if fault and row.engine_version < ENGINE_VERSION:
            self._findings.older_engine_rounds += 1
            view, fault = stored.view, None
        return view, fault or _state_fault(row, view) or _players_fault(parts, view)

    def _bound_game(self, version: str, sheet_id: int | None) -> Game:
        rules = self._rules(version)
        if rules is None:
            raise _Fault("it cannot be replayed without its rules")
        if sheet_id is None:
            return rules.game
        return bound_by(rules, stored_sheet(self._db, sheet_id)).game

    def _read_rules(self, version: str) -> RuleFile | None:
        row = self._db.execute(select(rule_versions).filter_by(version=version)).one_or_none()
        try:
            if row is None:
                raise CutcardError("they are missing")
            rules = RuleFile.parse(row.source, row.file_name)
            if rules.version != version:
                raise CutcardError("their text has been changed since they were stored")
        except CutcardError as error:
            self._findings.add("rules", f"rules {version}", str(error))
            return None
        return rules


def _check_version(what: str, version: int, today: int) -> None:
    if version > today:
        raise _Fault(f"it names {what} {version}, which is newer than this cutcard's {today}")
    if version < _FIRST_VERSION:
        raise _Fault(f"it names {what} {version}, which there has never been")


def _state_fault(row: AnyRow, view: View) -> str | None:
    if (row.finished_at is not None) != view.finished:
        return (
            "it is marked open, but is over" if view.finished else "it is marked over, but is open"
        )
    if row.cards_dealt != (drawn := len(cards_drawn(view.events))):
        return f"it counts {row.cards_dealt} cards, but {drawn} were drawn"
    if row.voided_at is not None and was_played_out(view):
        return "it is marked void, but was played to its end"
    return None


def _players_fault(parts: Sequence[AnyRow], view: View) -> str | None:
    recorded, due = sorted(part.number for part in parts), sorted({b.player for b in view.bets})
    return None if recorded == due else f"it has the players {recorded}, but its bets name {due}"


def _entry_faults(parts: Sequence[AnyRow], view: View, entries: Sequence[AnyRow]) -> Iterator[str]:
    by_wallet: dict[object, list[AnyRow]] = {_WALLET(part): [] for part in parts}
    for entry in entries:
        if (own := by_wallet.get(_WALLET(entry))) is None:
            owner = f"player {entry.player_id}'s {entry.currency} ({entry.mode})"
            yield f"transfer {entry.id} is booked to {owner}, and not to the round's own"
            own = by_wallet[_WALLET(parts[0])]
        own.append(entry)
    for part in parts:
        due = transfers_of(part.id, view.events, part.number)
        yield from _wallet_faults(due, by_wallet[_WALLET(part)])


def _wallet_faults(transfers: Iterable[Transfer], entries: Sequence[AnyRow]) -> Iterator[str]:
    due = Counter((t.kind.value, t.amount_minor, t.event_index, t.bet) for t in transfers)
    for entry in entries:
        booked = entry.kind, entry.amount_minor, entry.event_index, entry.bet
        if due[booked]:
            due[booked] -= 1
        elif twin := next((d for d in +due if (d[0], *d[2:]) == (booked[0], *booked[2:])), None):
            due[twin] -= 1
            yield f"transfer {entry.id} is {_words(booked)}, but the replay gives {twin[1]}"
        else:
            yield f"transfer {entry.id} is {_words(booked)}, which the replay does not give"
    for missing in due.elements():
        yield f"{_words(missing)} was never booked"


def _words(entry: tuple[str, int, int | None, str | None]) -> str:
    kind, amount_minor, _, bet = entry
    return f"a {kind} of {amount_minor} on {bet}"
