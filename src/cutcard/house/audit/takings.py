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
from cutcard.house.storage.schema import (
    bet_takings,
    new_takings,
    player_takings,
    players,
    site_takings,
    transfers,
)
from cutcard.house.tables.round_store import StoredRound, played
from cutcard.rules.game import MAIN

_BET = ("currency", "game_id", "rule_version", "bet", "upcard")
_PLAYER = ("player_id", "currency", "game_id")
_MONEY = [field.name for field in fields(Money)]
_FIGURES = [*_MONEY, *(field.name for field in fields(Compared))]


_WHOLE_HOUSE = 0  # In place of a site's number.

# A line for each site and each bet of each version of a game, however many rounds there are.
_Totals = defaultdict[tuple[Any, ...], Counter[str]]


def _add(totals: _Totals, line: Mapping[Any, Any], *sites: int | None) -> None:
    for sums in (totals[id, *(line[name] for name in _BET)] for id in sites if id is not None):
        for name in _FIGURES:
            old, new = sums[name], line[name]
            sums[name] = max(old, new) if name == "largest" else old + new


class BetTakings:
    def __init__(self) -> None:
        self._due = _Totals(Counter)

    def add(self, stored: StoredRound, view: View, sites: Mapping[int, int | None]) -> None:
        """`sites` are those of its players, by their numbers."""
        if view.finished and stored.mode == Mode.PRODUCTION:
            of_round = {name: getattr(stored, name) for name in _BET[:3]}
            for number, bet in bets_of(view):
                _add(self._due, of_round | bet, _WHOLE_HOUSE, sites.get(number))

    def check(self, db: Connection, findings: Findings) -> None:
        kept = _Totals(Counter)
        for row in streamed(db, select(bet_takings)):
            _add(kept, row._mapping, _WHOLE_HOUSE)
        for row in streamed(db, select(site_takings)):
            _add(kept, row._mapping, row.site_id)
        is_theirs = players.c.id == new_takings.c.player_id
        waiting = select(new_takings, players.c.site_id).outerjoin(players, is_theirs)
        for row in streamed(db, waiting):
            _add(kept, row._mapping, _WHOLE_HOUSE, row.site_id)
        for key in sorted(kept.keys() | self._due.keys()):
            site, currency, game, version, bet, upcard = key
            whose = "the" if site == _WHOLE_HOUSE else f"site {site}'s"
            subject = f"{whose} {currency} takings of {bet} in {game} {version[:8]}"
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
