"""Finding a player, reading their ledger, and what an operator can do to their account."""

import re
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, func, or_, select, union_all, update

from cutcard.house.mistakes import Mistakes, line_of_text
from cutcard.house.money import ledger, wallets
from cutcard.house.money.ledger import Account, Kind, Mode, Transfer
from cutcard.house.money.wallets import MOST_MOVED_MINOR
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.office.players.round_admin import known_as
from cutcard.house.office.transaction import Transaction, required_reason
from cutcard.house.players import names, player_store, recovery
from cutcard.house.players.player_store import Player
from cutcard.house.sites import feed_store, site_store
from cutcard.house.sites.feed_store import EntryKind
from cutcard.house.stamps import stamp_of
from cutcard.house.storage import schema
from cutcard.house.storage.paging import Page, one_page, page_of
from cutcard.house.storage.schema import accounts, logins, now, round_players, rounds, transfers
from cutcard.house.storage.searching import holds
from cutcard.house.tables.shared import table_store
from cutcard.rules.money import FUN

LONGEST_NAME = 60

# What can put a balance right from outside. The player's own bets are left out on purpose.
_CORRECTIONS = ("adjust-balance", "void-round", "stand-round")


@dataclass(frozen=True, slots=True)
class Stamps:
    """One for each change that an operator can make to a player."""

    name: str
    block: str
    adjustments: str
    recovery_code: str


@dataclass(frozen=True)
class PlayerDetails(Player):
    account_name: str | None  # The one that they sign in with.
    site_name: str | None
    balances: dict[str, int]
    stamps: Stamps


@dataclass(frozen=True, slots=True)
class LedgerLine:
    id: int
    at: datetime
    kind: Kind
    amount: int  # Less than 0 when it left the account.
    balance: int  # After it.
    round: str | None
    bet: str | None


def find(tx: Transaction, player_id: int) -> PlayerDetails:
    return _details(tx, player_store.find(tx.db, player_id))


def search(
    tx: Transaction,
    words: str = "",
    site: int | None = None,
    holding: str = "",
    before: int | None = None,
) -> Page[PlayerDetails]:
    """`holding` is a currency in which they have money."""
    id = schema.players.c.id
    query = player_store.PUBLIC.filter_by(mode=Mode.PRODUCTION)
    if site is not None:
        query = query.where(schema.players.c.site_id == site_store.find(tx.db, site).id)
    if holding:
        wallet = {"kind": Account.WALLET, "currency": tx.currency(holding.upper()).code}
        with_money = select(accounts).filter_by(player_id=id, **wallet)
        query = query.where(with_money.where(accounts.c.balance_minor > 0).exists())
    if words.strip():
        is_an_id = tx.db.scalar(query.where(schema.players.c.site_player == words.strip()).limit(1))
        query = query.where(_known_by(words, is_an_id=bool(is_an_id)))
    rows = tx.db.execute(one_page(query, id, before)).all()
    return page_of(rows, lambda row: _details(tx, player_store.player_of(row)))


def _known_by(typed: str, is_an_id: bool) -> ColumnElement[bool]:
    """Their number, part of a name, their site's id for them, or the id of one of their rounds."""
    columns, words = schema.players.c, " ".join(typed.split())
    tests = [
        holds(columns.name, words),
        columns.site_player == typed.strip(),
        columns.id.in_(select(round_players.c.player_id).join(rounds).where(known_as(words))),
    ]
    if key := names.key_of(words):
        named = logins.c.name_key.contains(key, autoescape=True)
        tests.append(columns.id.in_(select(logins.c.player_id).where(named)))
    if number := re.fullmatch(r"(?:player ?)?#?(\d{1,18})", words.lower()):
        tests.append(columns.id == int(number[1]))
    if not (number or is_an_id):  # Or u1 would be lost among u10 to u1999.
        tests.append(holds(columns.site_player, words))
    return or_(*tests)


def last_currency(tx: Transaction, player_id: int) -> str:
    """That of their latest round, which is what a complaint is most likely about."""
    played = select(round_players.c.currency).filter_by(player_id=player_id)
    return tx.db.scalar(played.order_by(round_players.c.round_id.desc()).limit(1)) or FUN.code


def not_in_production(tx: Transaction) -> set[int]:
    """Operators' preview accounts and the lab's, which are numbered among the players."""
    columns = schema.players.c
    return set(tx.db.scalars(select(columns.id).where(columns.mode != Mode.PRODUCTION)))


def ledger_of(
    tx: Transaction, player_id: int, currency: str, chips: bool = False, before: int | None = None
) -> Page[LedgerLine]:
    """Of a wallet, or of the player's Golden Chips in that currency."""
    key = {
        "player_id": player_store.find(tx.db, player_id).id,
        "currency": tx.currency(currency.upper()).code,
        "kind": Account.GOLDEN_CHIPS if chips else Account.WALLET,
    }
    account = tx.db.execute(select(accounts).filter_by(**key)).one_or_none()
    if account is None:
        return Page([], None)
    amount, balance = transfers.c.amount_minor, account.balance_minor
    sides = []
    # Each side has an index of its own, which one query with OR could not read in order.
    for side, change in (("credit_account_id", amount), ("debit_account_id", -amount)):
        own = transfers.c[side] == account.id
        lines = select(transfers, change.label("change")).where(own)
        sides.append(select(one_page(lines, transfers.c.id, before).subquery()))
        if before is not None:
            since = select(func.sum(change)).where(own, transfers.c.id >= before)
            balance -= int(tx.db.scalar(since) or 0)
    both = union_all(*sides).subquery()

    def line(row: Any) -> LedgerLine:
        nonlocal balance
        after, balance = balance, balance - row.change
        return LedgerLine(
            row.id, row.created_at, Kind(row.kind), row.change, after, row.round_id, row.bet
        )

    return page_of(tx.db.execute(one_page(select(both), both.c.id, None)).all(), line)


def rename(tx: Transaction, player_id: int, typed: str) -> None:
    player = find(tx, player_id)
    name = line_of_text("name", typed, LONGEST_NAME) or None
    if name != player.name:
        tx.check_stamp(player.stamps.name, "this player's name")
        tx.db.execute(update(schema.players).filter_by(id=player_id).values(name=name))
        tx.record("name-player", f"players/{player_id}", Change("Name", player.name, name))


def set_blocked(tx: Transaction, player_id: int, blocked: bool, reason: str) -> bool:
    """False if they were so already."""
    player, reason = find(tx, player_id), required_reason(reason)
    if player.blocked == blocked:
        return False
    tx.check_stamp(player.stamps.block, "whether this player is blocked")
    at = now() if blocked else None
    tx.db.execute(update(schema.players).filter_by(id=player_id).values(blocked_at=at))
    table_store.call_dealer(tx.db, *table_store.tables_of(tx.db, player_id))
    change = Change("Player", *(("active", "blocked") if blocked else ("blocked", "active")))
    action = "block-player" if blocked else "unblock-player"
    tx.record(action, f"players/{player_id}", change, reason=reason)
    return True


def adjust(tx: Transaction, player_id: int, code: str, amount_minor: int, reason: str) -> None:
    """By an amount and not to one, so that a bet made at the same moment is not wiped out."""
    player = find(tx, player_id)
    tx.check_stamp(player.stamps.adjustments, "this player's adjustments and refunds")
    currency = tx.catalogue.currency_for(tx.db, player, code)
    if not 0 < abs(amount_minor) <= MOST_MOVED_MINOR:
        sentence = f"from {currency.write(1)} to {currency.write(MOST_MOVED_MINOR)}"
        raise Mistakes("bad-amount", {"amount": f"an adjustment is {sentence}"})
    reason = required_reason(reason)
    wallet = wallets.opened(tx.db, player, currency.code)
    before, after = wallet.balance_minor, wallet.balance_minor + amount_minor
    if not 0 <= after <= max(before, MOST_MOVED_MINOR):
        sentence = f"the balance is {currency.write(before)}, and cannot be {currency.write(after)}"
        raise Mistakes("bad-amount", {"amount": sentence})
    kind = Kind.ADJUST_UP if amount_minor > 0 else Kind.ADJUST_DOWN
    ledger.post(tx.db, wallet, [Transfer(kind, abs(amount_minor))])
    if player.site:
        feed_store.append(tx.db, player.site, wallet, EntryKind.ADJUSTMENT, amount_minor)
    change = Change("Balance", currency.write(before), currency.write(after))
    tx.record("adjust-balance", f"players/{player_id}", change, reason=reason)


def reset_recovery_code(tx: Transaction, player_id: int, code: str, reason: str) -> None:
    """The password stands until the player uses the code."""
    player = find(tx, player_id)
    player_store.check_not_of_a_site(player, "have a recovery code")
    tx.check_stamp(player.stamps.recovery_code, "this player's recovery code")
    reason = required_reason(reason)
    recovery.issue(tx.db, player_id, code)
    change = Change("Recovery code", None, "new")
    tx.record("reset-recovery-code", f"players/{player_id}", change, reason=reason)


def _details(tx: Transaction, player: Player) -> PlayerDetails:
    held = ledger.wallets_of(tx.db, player.id).values()
    balances = {wallet.currency: wallet.balance_minor for wallet in held}
    login = player_store.login_of(tx.db, player.id)
    # By the log's lines, so that a block lifted and made again is not taken for the first.
    last = audit_log.latest(tx.db, f"players/{player.id}").get
    stamps = Stamps(
        name=stamp_of(player.id, player.name),
        block=stamp_of(player.id, player.blocked, last("block-player")),
        adjustments=stamp_of(player.id, *map(last, _CORRECTIONS)),
        recovery_code=stamp_of(player.id, login and login.recovery_made_at),
    )
    return PlayerDetails(
        **asdict(player),
        account_name=login and login.name,
        site_name=site_store.find(tx.db, player.site).name if player.site else None,
        balances=balances,
        stamps=stamps,
    )
