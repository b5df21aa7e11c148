"""The sites' players: where their money comes from, and what each site's feed says of it."""

from sqlalchemy import ColumnElement, Connection, case, func, literal, select

from cutcard.house.audit.books import DEBIT, ENTRIES, OWNER, moved
from cutcard.house.audit.findings import Findings
from cutcard.house.audit.queries import disagreements, faults_in, streamed
from cutcard.house.money.ledger import Kind, is_of
from cutcard.house.sites.feed_store import EntryKind
from cutcard.house.storage.schema import players, round_players, site_feed, transfers

_ENTRY = site_feed.c
_WALLET = ("player_id", "currency")
_OF_A_SITE = select(players.c.id).where(players.c.site_id.is_not(None))
# How the feed gives each kind of transfer that is no part of a round: its kind there, and its sign.
_AS_FED = {
    Kind.TRANSFER_IN: (EntryKind.TRANSFER, 1),
    Kind.TRANSFER_OUT: (EntryKind.TRANSFER, -1),
    Kind.ADJUST_UP: (EntryKind.ADJUSTMENT, 1),
    Kind.ADJUST_DOWN: (EntryKind.ADJUSTMENT, -1),
}


def check_sites(db: Connection, findings: Findings) -> None:
    _check_sources(db, findings)
    _check_entries(db, findings)
    _check_numbers(db, findings)
    _check_money_moved(db, findings)
    _check_rounds(db, findings)


def _check_sources(db: Connection, findings: Findings) -> None:
    kind, is_of_a_site = transfers.c.kind, OWNER.in_(_OF_A_SITE)
    is_by_a_site = kind.in_([Kind.TRANSFER_IN, Kind.TRANSFER_OUT])
    faults = {
        "a site's player gets no gift and makes no deposit": (kind == Kind.DEPOSIT) & is_of_a_site,
        "its player is of no site": is_by_a_site & ~is_of_a_site,
    }
    query = select(transfers.c.id, kind, transfers.c.amount_minor).select_from(ENTRIES)
    query = query.where(is_by_a_site | (kind == Kind.DEPOSIT))
    for (id, name, amount), fault in faults_in(db, query, faults):
        findings.add("ledger", f"transfer {id}", f"{name} of {amount}: {fault}")


def _check_entries(db: Connection, findings: Findings) -> None:
    faults = {
        "its player is not that site's": players.c.site_id.is_distinct_from(_ENTRY.site_id),
        "it is of no known kind": _ENTRY.kind.not_in(EntryKind),
    }
    query = select(_ENTRY.id, _ENTRY.site_id).outerjoin_from(site_feed, players)
    for (id, site_id), fault in faults_in(db, query, faults):
        findings.add("feed", f"row {id} of site {site_id}'s feed", fault)


def _check_numbers(db: Connection, findings: Findings) -> None:
    """An index keeps them apart, so they have no gap if they run from 1 to their count."""
    number = _ENTRY.number
    ends = select(_ENTRY.site_id, func.count(), func.min(number), func.max(number))
    ends = ends.where(number.is_not(None)).group_by(_ENTRY.site_id)
    for site_id, count, first, last in streamed(db, ends):
        if (first, last) != (1, count):
            detail = f"its {count} numbered entries run from {first} to {last}"
            findings.add("feed", f"site {site_id}'s feed", detail)


def _check_money_moved(db: Connection, findings: Findings) -> None:
    def fed(kind: EntryKind, sign: int) -> ColumnElement[int]:
        amount = sign * _ENTRY.amount_minor
        return case(((_ENTRY.kind == kind) & (amount > 0), amount), else_=0)

    kept = select(*_ENTRY[_WALLET], *(fed(*how).label(k.value) for k, how in _AS_FED.items()))
    booked = select(OWNER, DEBIT.c.currency, *(moved(kind).label(kind.value) for kind in _AS_FED))
    booked = booked.select_from(ENTRIES).where(transfers.c.kind.in_(_AS_FED), OWNER.in_(_OF_A_SITE))
    for key, name, ours, due in disagreements(db, _WALLET, [kept], [booked]):
        subject = f"player {key['player_id']}'s {key['currency']} in the feed"
        findings.add("feed", subject, f"{name} comes to {ours}, but the ledger gives {due}")


def _check_rounds(db: Connection, findings: Findings) -> None:
    key, part, once = (*_WALLET, "round_id"), round_players.c, literal(1).label("times")
    kept = select(
        *_ENTRY[_WALLET], _ENTRY.reference.label("round_id"), once, _ENTRY.amount_minor.label("net")
    ).filter_by(kind=EntryKind.ROUND)
    finished = select(*part[key]).where(part.player_id.in_(_OF_A_SITE))
    finished = finished.where(part.finished_at.is_not(None))
    net = moved(Kind.RETURN, Kind.STAKE) + moved(Kind.REFUND) + moved(Kind.CHIP_WIN)
    is_own = (transfers.c.round_id == part.round_id) & is_of(part.player_id)
    booked = finished.join_from(round_players, transfers, is_own).add_columns(net.label("net"))
    sentences = {
        "times": "the feed has it {} times, and not {}",
        "net": "the feed has a net of {}, but the ledger gives {}",
    }
    for of, name, *sums in disagreements(db, key, [kept], [finished.add_columns(once), booked]):
        subject = f"player {of['player_id']}'s {of['currency']} round {of['round_id']}"
        findings.add("feed", subject, sentences[name].format(*sums))
