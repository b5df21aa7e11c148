"""Operators' sites in the office: add one, change it, and replace or revoke its key."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import insert, select, update

from cutcard.house.auth.tokens import hashed, new_token
from cutcard.house.mistakes import Mistakes, line_of_text
from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import Change
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import links, site_store
from cutcard.house.sites.origins import fault_of, origin_of
from cutcard.house.sites.site_store import Site
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import now, sites
from cutcard.house.storage.searching import fold
from cutcard.rules.errors import Refusal, quoted

LONGEST_NAME = 60
MOST_ORIGINS = 10  # They all go in one header, and a proxy may allow 4 kB for every header.
KEY_PREFIX = "site_"  # So that a command never takes a key for an option.


@dataclass(frozen=True)
class StampedSite(Site):
    stamp: str


@dataclass(frozen=True)
class KeyedSite(StampedSite):
    key: str  # Only its hash is kept.


@dataclass(frozen=True)
class Sites:
    items: list[StampedSite]
    stamp: str  # For adding another.


def every_site(tx: Transaction) -> list[Site]:
    found = map(site_store.site_of, tx.db.execute(select(sites)))
    return sorted(found, key=lambda site: fold(site.name))


def listing(tx: Transaction) -> Sites:
    return Sites([_stamped(tx, site) for site in every_site(tx)], _stamp_of_all(tx))


def find(tx: Transaction, site_id: int) -> StampedSite:
    return _stamped(tx, site_store.find(tx.db, site_id))


def named(tx: Transaction, typed: str) -> Site:
    if not (site := _called(tx, typed)):
        raise Refusal("no-such-site", f"there is no site called {quoted(typed)}")
    return site


def add(
    tx: Transaction, typed_name: str, typed_origins: Sequence[str], secret: str | None = None
) -> KeyedSite:
    tx.check_stamp(_stamp_of_all(tx), "the list of sites")
    name, origins = _checked(tx, None, typed_name, typed_origins)
    new = insert(sites).values(name=name, origins=origins, key_changed_at=now())
    site_id = tx.db.execute(new.returning(sites.c.id)).scalar_one()
    changes = audit_log.differences({}, _described(name, origins))
    tx.record("add-site", _subject(site_id), *changes)
    return _with_new_key(tx, site_id, secret)


def change(
    tx: Transaction, site_id: int, typed_name: str | None, typed_origins: Sequence[str] | None
) -> StampedSite:
    """What is None stays as it is."""
    site = find(tx, site_id)
    name, origins = _checked(
        tx,
        site_id,
        site.name if typed_name is None else typed_name,
        site.origins if typed_origins is None else typed_origins,
    )
    before, after = _described(site.name, site.origins), _described(name, origins)
    if changes := audit_log.differences(before, after):
        tx.check_stamp(site.stamp, "this site")
        tx.db.execute(update(sites).filter_by(id=site_id).values(name=name, origins=origins))
        tx.record("change-site", _subject(site_id), *changes)
    return find(tx, site_id)


def rotate_key(tx: Transaction, site_id: int, secret: str | None = None) -> KeyedSite:
    """The old key stops at once, and sessions go on. It brings a revoked site back."""
    site = find(tx, site_id)
    tx.check_stamp(site.stamp, "this site")
    replaced = Change("Key", "revoked" if site.revoked else "old", "new")
    tx.record("rotate-site-key", _subject(site_id), replaced)
    return _with_new_key(tx, site_id, secret)


def revoke(tx: Transaction, site_id: int) -> StampedSite:
    """Its links and sessions end too. Its players keep their money and their open rounds."""
    site = find(tx, site_id)
    if not site.revoked:
        tx.check_stamp(site.stamp, "this site")
        _set_key(tx, site_id, None)
        links.end_all_of_site(tx.db, site_id)
        tx.record("revoke-site", _subject(site_id), Change("Key", "in use", "revoked"))
    return find(tx, site_id)


def _with_new_key(tx: Transaction, site_id: int, secret: str | None) -> KeyedSite:
    key = KEY_PREFIX + (secret or new_token())
    _set_key(tx, site_id, hashed(key))
    return KeyedSite(**vars(find(tx, site_id)), key=key)


def _set_key(tx: Transaction, site_id: int, sha256: bytes | None) -> None:
    its_row = update(sites).filter_by(id=site_id)
    tx.db.execute(its_row.values(key_sha256=sha256, key_changed_at=now()))


def _checked(
    tx: Transaction, site_id: int | None, typed_name: str, typed_origins: Sequence[str]
) -> tuple[str, list[str]]:
    mistakes = {}
    name = line_of_text("name", typed_name, LONGEST_NAME)
    if not name:
        mistakes["name"] = "give the site a name"
    elif (other := _called(tx, name)) and other.id != site_id:
        mistakes["name"] = f"there is already a site called {other.name}"
    typed = dict.fromkeys(re.findall(r"[^\s,]+", " ".join(typed_origins)))
    if not 0 < len(typed) <= MOST_ORIGINS:
        mistakes["origins"] = f"give from 1 to {MOST_ORIGINS} origins, such as https://example.com"
    elif faults := [f"{quoted(each)} {fault}" for each in typed if (fault := fault_of(each))]:
        mistakes["origins"] = faults[0]
    if mistakes:
        raise Mistakes("bad-site", mistakes)
    return name, list(dict.fromkeys(filter(None, map(origin_of, typed))))


def _called(tx: Transaction, typed: str) -> Site | None:
    wanted = fold(" ".join(typed.split()))
    return next((site for site in every_site(tx) if fold(site.name) == wanted), None)


def _described(name: str, origins: Sequence[str]) -> dict[str, str]:
    return {"Name": name, "Origins": ", ".join(origins)}


def _subject(site_id: int) -> str:
    return f"sites/{site_id}"


def _stamp_of_all(tx: Transaction) -> str:
    return stamp_of([site.name for site in every_site(tx)])


def _stamped(tx: Transaction, site: Site) -> StampedSite:
    """By the log's lines, so that a page from before a new key cannot replace or revoke it."""
    lines = sorted(audit_log.latest(tx.db, _subject(site.id)).items())
    return StampedSite(**vars(site), stamp=stamp_of(site.id, lines))
