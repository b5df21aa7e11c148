"""Granting, listing and revoking Golden Chips."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, Literal

from sqlalchemy import ColumnElement, func, insert, select, update

from cutcard.house.games.catalogue import Table
from cutcard.house.mistakes import Mistakes
from cutcard.house.money import golden_chips, ledger, wallets
from cutcard.house.money.chip_tables import chip_refusal, usable_in
from cutcard.house.money.ledger import Kind, Mode, Transfer
from cutcard.house.office.audit_log import Change
from cutcard.house.office.transaction import Transaction
from cutcard.house.players import player_store
from cutcard.house.sites import site_store
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.paging import one_page, page_of
from cutcard.house.storage.schema import chip_grants, now
from cutcard.rules.errors import Refusal, listed, quoted
from cutcard.rules.money import Currency

# A grant is one transaction, and the tables wait for it.
MOST_PLAYERS = 500
MOST_CHIPS = 1000
USUAL_LIFE = timedelta(days=30)
LONGEST_LIFE = timedelta(days=3660)

_HOW_MANY = f"a grant goes to 1 to {MOST_PLAYERS} players"


@dataclass(frozen=True, slots=True)
class Terms:
    currency: str
    value_minor: int
    count: int
    games: Sequence[str]
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class Grant:
    id: int
    player: int
    currency: str
    value: int
    granted: int
    used: int
    left: int
    games: list[str]
    usable_in: list[str]  # Those of its games that take the chips that are left.
    state: Literal["active", "stranded", "used", "expired", "revoked"]
    granted_at: datetime
    expires_at: datetime
    stamp: str  # For revoking it.


@dataclass(frozen=True, slots=True)
class Grants:
    """A page of them."""

    items: list[Grant]
    next: int | str | None
    stamp: str  # For making another. It is the number of the latest.


def grant(tx: Transaction, player_ids: Sequence[int], terms: Terms) -> list[Grant]:
    """To all of these players or, if anything is amiss, to none."""
    currency = tx.currency(terms.currency.upper())
    player_ids, games = list(dict.fromkeys(player_ids)), list(dict.fromkeys(terms.games))
    objections = [*_player_objections(tx, player_ids), *_objections(tx, currency, terms)]
    if objections:
        raise Mistakes("bad-grant", dict(objections))
    _check_none_granted_since(tx, player_ids)
    golden_chips.sweep(tx.db, chip_grants.c.player_id.in_(player_ids))
    new = insert(chip_grants).values(
        currency=currency.code,
        value_minor=terms.value_minor,
        granted=terms.count,
        held=terms.count,
        lapsed=0,
        games=games,
        expires_at=terms.expires_at,
    )
    words = f"{terms.count} × {currency.write(terms.value_minor)} for {listed(games, 'and')}"
    made, read = [], _reader(tx)
    for player_id in player_ids:
        wallet = wallets.opened(tx.db, player_store.find(tx.db, player_id), currency.code)
        ledger.post(tx.db, wallet, [Transfer(Kind.CHIP_GRANT, terms.count * terms.value_minor)])
        row = tx.db.execute(new.returning(chip_grants), {"player_id": player_id}).one()
        made.append(read(row))
        until = f"{words}, until {row.expires_at:%Y-%m-%d %H:%M} UTC"
        tx.record("grant-chips", f"players/{player_id}", Change(f"Grant {row.id}", None, until))
    return made


def players_of_site(tx: Transaction, site_id: int, ids: Sequence[str]) -> list[int]:
    """Our numbers for them. An id that the site has never sent is likelier a slip than a player."""
    site = site_store.find(tx.db, site_id)
    if len(set(ids)) > MOST_PLAYERS:
        raise Mistakes("bad-grant", {"players": _HOW_MANY})
    found = {id: site_store.player_named(tx.db, site_id, id) for id in dict.fromkeys(ids)}
    if unknown := [id for id, player in found.items() if player is None]:
        more = f", nor {len(unknown) - 1} more of these" if unknown[1:] else ""
        sentence = f"there is no player {quoted(unknown[0])} at {site.name}{more}"
        raise Mistakes("bad-grant", {"players": sentence})
    return [player.id for player in found.values() if player]


def revoke(tx: Transaction, grant_id: int) -> Grant:
    """A chip that is on the table plays on."""
    before = find(tx, grant_id)
    if before.state != "revoked":
        tx.check_stamp(before.stamp, f"grant {grant_id}")
        tx.db.execute(update(chip_grants).filter_by(id=grant_id).values(revoked_at=now()))
        golden_chips.sweep(tx.db)
        change = Change(f"Chips left of grant {grant_id}", str(before.left), "0")
        write = tx.currency(before.currency).write
        worth = Change("Their value", write(before.left * before.value), write(0))
        tx.record("revoke-chips", f"players/{before.player}", change, worth)
    return find(tx, grant_id)


def find(tx: Transaction, grant_id: int) -> Grant:
    row = tx.db.execute(select(chip_grants).filter_by(id=grant_id)).one_or_none()
    if row is None:
        raise Refusal("no-such-grant", f"there is no grant {grant_id}")
    return _reader(tx)(row)


def search(tx: Transaction, player_id: int | None = None, before: int | None = None) -> Grants:
    query = select(chip_grants)
    if player_id is not None:
        query = query.filter_by(player_id=player_id)
    page = page_of(tx.db.execute(one_page(query, chip_grants.c.id, before)).all(), _reader(tx))
    return Grants(page.items, page.next, str(_last_grant(tx)))


def _last_grant(tx: Transaction, *only: ColumnElement[bool]) -> int:
    return tx.db.scalar(select(func.max(chip_grants.c.id)).where(*only)) or 0


def _check_none_granted_since(tx: Transaction, player_ids: Sequence[int]) -> None:
    """A list is stamped before anyone is chosen from it, so it holds past grants to others."""
    last, theirs = _last_grant(tx), _last_grant(tx, chip_grants.c.player_id.in_(player_ids))
    if not (tx.seen and tx.seen.isdecimal() and theirs <= int(tx.seen) <= last):
        tx.check_stamp(str(last), "the grants to these players")


def _player_objections(tx: Transaction, player_ids: Sequence[int]) -> Iterator[tuple[str, str]]:
    if not 1 <= len(player_ids) <= MOST_PLAYERS:
        yield "players", _HOW_MANY
        return
    try:
        for player_id in player_ids:
            if player_store.find(tx.db, player_id).mode is Mode.LAB:
                yield "players", f"{player_id} is a visitor to the lab, where no chip can be staked"
    except Refusal as refusal:
        yield "players", str(refusal)


def _objections(tx: Transaction, currency: Currency, terms: Terms) -> Iterator[tuple[str, str]]:
    if not 1 <= terms.count <= MOST_CHIPS:
        yield "count", f"a grant is of 1 to {MOST_CHIPS:,} chips"
    if not now() < terms.expires_at <= now() + LONGEST_LIFE:
        yield "expires_at", "the expiry must be in the future, and within ten years"
    if not terms.games:
        yield "games", "choose the games that the chips are good for"
    tables = tx.catalogue.released(tx.db, currency.code)
    for game_id in terms.games:
        if game_id not in tables:
            yield "games", f"{quoted(game_id)} is not in production in {currency.code}"
        elif refusal := chip_refusal(game := tables[game_id].rules.game, terms.value_minor):
            yield "value", f"in {game.name}, {refusal.sentence(currency.write)}"


def _reader(tx: Transaction) -> Callable[[Any], Grant]:
    tables = cache(partial(tx.catalogue.released, tx.db))
    return lambda row: _grant(row, tables(row.currency))


def _grant(row: Any, tables: Mapping[str, Table]) -> Grant:
    used = row.granted - row.held - row.lapsed
    state: Any = "used" if used == row.granted else "active"
    if row.revoked_at:
        state = "revoked"
    elif state == "active" and row.expires_at <= now():
        state = "expired"
    usable = usable_in(tables, row.games, row.value_minor) if state == "active" else []
    return Grant(
        id=row.id,
        player=row.player_id,
        currency=row.currency,
        value=row.value_minor,
        granted=row.granted,
        used=used,
        left=row.held if state == "active" else 0,
        games=row.games,
        usable_in=usable,
        state="stranded" if state == "active" and not usable else state,
        granted_at=row.created_at,
        expires_at=row.expires_at,
        stamp=stamp_of(row.id, state),
    )
