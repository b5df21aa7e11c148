"""The running totals behind the reports, against the rounds and the ledger."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import fields
from math import isclose
from typing import Any

from sqlalchemy import Connection, case, select

from cutcard.engine.view import View
from cutcard.house.audit.books import moved
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import disagreements, streamed
from cutcard.house.money.ledger import Kind, Mode, is_of
from cutcard.house.money.takings import Compared, Money, bets_of
from cutcard.house.storage.schema import bet_takings, new_takings, player_takings, transfers
from cutcard.house.tables.round_store import StoredRound, played
from cutcard.rules.game import MAIN

_BET = ("currency", "game_id", "rule_version", "bet", "upcard")
_PLAYER = ("player_id", "currency", "game_id")
_MONEY = [field.name for field in fields(Money)]
_FIGURES = [*_MONEY, *(field.name for field in fields(Compared))]


# A line for each bet of each version of a game, however many rounds there are.
_Totals = defaultdict[tuple[str, ...], Counter[str]]


def _add(totals: _Totals, line: Mapping[Any, Any]) -> None:
    sums = totals[tuple(line[name] for name in _BET)]
    for name in _FIGURES:
        sums[name] = max(sums[name], line[name]) if name == "largest" else sums[name] + line[name]


class BetTakings:
    def __init__(self) -> None:
        self._due = _Totals(Counter)

    def add(self, stored: StoredRound, view: View) -> None:
        if view.finished and stored.mode == Mode.PRODUCTION:
            of_round = {name: getattr(stored, name) for name in _BET[:3]}
            for _, bet in bets_of(view):
                _add(self._due, of_round | bet)

    def check(self, db: Connection, findings: Findings) -> None:
        kept = _Totals(Counter)
        for table in (bet_takings, new_takings):
            for row in streamed(db, select(table)):
                _add(kept, row._mapping)
        for key in sorted(kept.keys() | self._due.keys()):
            currency, game, version, bet, upcard = key
            subject = f"the {currency} takings of {bet} in {game} {version[:8]}"
            subject += f" against {upcard}" if upcard else ""
            for name in _FIGURES:
                ours, due = kept[key][name], self._due[key][name]
                # Floats come to a little more or less, by the order in which they are added.
                if not (isclose(ours, due) if isinstance(ours, float) else ours == due):
                    findings.add("takings", subject, f"{name} is {ours}, but the rounds give {due}")


def check_player_takings(db: Connection, findings: Findings) -> None:
    """There is a line for every player, so the database does the adding."""
    posted = select(*(player_takings.c[name] for name in (*_PLAYER, *_MONEY)))
    is_main = case((new_takings.c.bet == MAIN, 1), else_=0)
    waiting = select(
        *(new_takings.c[name] for name in (*_PLAYER, *_MONEY) if name not in ("rounds", "voided")),
        *((new_takings.c[name] * is_main).label(name) for name in ("rounds", "voided")),
    )
    finished = select(*(played.c[name] for name in _PLAYER)).where(
        played.c.mode == Mode.PRODUCTION, played.c.finished_at.is_not(None)
    )
    is_void = case((played.c.voided_at.is_(None), 0), else_=1)
    counted = finished.add_columns((1 - is_void).label("rounds"), is_void.label("voided"))
    is_own = (transfers.c.round_id == played.c.id) & is_of(played.c.player_id)
    booked = finished.join_from(played, transfers, is_own).add_columns(
        moved(Kind.STAKE, Kind.REFUND).label("staked"),
        moved(Kind.RETURN).label("returned"),
        moved(Kind.REFUND).label("refunded"),
        moved(Kind.CHIP_STAKE, Kind.CHIP_RETURN).label("chips_played"),
        moved(Kind.CHIP_WIN).label("chip_cost"),
    )
    for key, name, ours, due in disagreements(db, _PLAYER, [posted, waiting], [counted, booked]):
        subject = f"player {key['player_id']}'s {key['currency']} takings in {key['game_id']}"
        findings.add("takings", subject, f"{name} is {ours}, but the ledger gives {due}")
