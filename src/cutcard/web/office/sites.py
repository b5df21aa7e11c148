"""Operators' sites: add one, change it, and replace or revoke its key."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from typing import Annotated

from fastapi import Response
from pydantic import Field

from cutcard.house.auth.tokens import hashed, new_token
from cutcard.house.office import audit_log, sites
from cutcard.house.office.players import site_players
from cutcard.house.office.players.site_players import SiteHolding
from cutcard.house.office.sites import KeyedSite, Sites, StampedSite
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.storage.schema import now
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.web.api.bodies import Body, Line, Number
from cutcard.web.office.access.guards import Token
from cutcard.web.office.page_request import Done, PageRequest, ThePage
from cutcard.web.office.section import Section

section = Section("/sites")

_DOUBLE_CLICK = timedelta(seconds=20)  # On a slow line. A form that comes again later gets no key.


@section.page("")
def sites_page(page: PageRequest) -> Response:
    return page.render("sites.html", sites=sites.listing(page.tx))


@section.page("/{id}")
def site_page(page: PageRequest, id: Number) -> Response:
    return page.render(
        "site.html",
        site=sites.find(page.tx, id),
        holdings=site_players.holdings(page.tx, id),
        history=audit_log.read(page.tx.db, subject=f"sites/{id}"),
    )


@section.pages.post("")
def add_form(page: ThePage, token: Token) -> Response:
    name, origins = page.typed.text("name"), page.typed.all("origins")
    try:
        return _key_page(page, token, lambda tx, secret: sites.add(tx, name, origins, secret))
    except CutcardError as error:
        return page.fail(error).show(sites_page)


@section.pages.post("/{id}/key")
def key_form(page: ThePage, token: Token, id: Number) -> Response:
    try:
        return _key_page(page, token, lambda tx, secret: sites.rotate_key(tx, id, secret))
    except CutcardError as error:
        return page.fail(error).show(site_page, id=id)


def _key_page(
    page: PageRequest, token: str, give: Callable[[Transaction, str], KeyedSite]
) -> Response:
    """No receipt holds the key. A double click works it out again, from session and form."""
    attempt = page.attempt
    entropy = hmac.digest(token.encode(), hashed(f"site {attempt.key or new_token()}"), "sha256")
    secret = urlsafe_b64encode(entropy).decode().rstrip("=")
    page.once(attempt, lambda tx: give(tx, secret).id)
    with page.reading() as tx:
        site = site_store.identify(tx.db, key := sites.KEY_PREFIX + secret)
    if site is None or now() - site.key_changed_at > _DOUBLE_CLICK:
        sentence = "this was done already, and its key cannot be shown again"
        raise Refusal("answer-expired", sentence)
    return page.render("site_key.html", site=site, key=key)


@section.form("/{id}", again=site_page)
def change_form(page: PageRequest, id: Number) -> Done:
    sites.change(page.tx, id, page.typed.text("name"), page.typed.all("origins"))
    return Done("Saved.", f"/office/sites/{id}")


@section.form("/{id}/revoke", again=site_page)
def revoke_form(page: PageRequest, id: Number) -> Done:
    sites.revoke(page.tx, id)
    return Done("The key is revoked, and its players' sessions have ended.", f"/office/sites/{id}")


_Origins = Annotated[
    list[Line], Field(description="Of the pages that may frame the games: https://example.com.")
]


class NewSiteBody(Body):
    name: Line
    origins: _Origins


class SiteChangesBody(Body):
    name: Line | None = None
    origins: _Origins | None = None


@section.json("GET", "")
def list_sites(tx: Transaction) -> Sites:
    """Every site, by name."""
    return sites.listing(tx)


@section.json("POST", "")
def add_site(tx: Transaction, body: NewSiteBody) -> KeyedSite:
    """Adds a site. Its `key` cannot be looked up later."""
    return sites.add(tx, body.name, body.origins)


@section.json("GET", "/{id}")
def get_site(tx: Transaction, id: Number) -> StampedSite:
    """One site."""
    return sites.find(tx, id)


@section.json("GET", "/{id}/holdings")
def get_holdings(tx: Transaction, id: Number) -> list[SiteHolding]:
    """What the site's players have here, in each currency."""
    return site_players.holdings(tx, id)


@section.json("POST", "/{id}")
def change_site(tx: Transaction, id: Number, body: SiteChangesBody) -> StampedSite:
    """Renames it, or replaces its origins. What is left out stays as it is."""
    return sites.change(tx, id, body.name, body.origins)


@section.json("POST", "/{id}/key")
def rotate_site_key(tx: Transaction, id: Number) -> KeyedSite:
    """Replaces its key at once, or gives a revoked site one. Players' sessions go on."""
    return sites.rotate_key(tx, id)


@section.json("POST", "/{id}/revoke")
def revoke_site(tx: Transaction, id: Number) -> StampedSite:
    """Stops its key, its links and its players' sessions. They keep their money."""
    return sites.revoke(tx, id)
