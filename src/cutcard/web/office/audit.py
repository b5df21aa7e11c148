"""The audit log."""

from fastapi import Response

from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import AuditEntry
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.paging import Page
from cutcard.web.api.bodies import Line, Number
from cutcard.web.office.forms import ChosenSite
from cutcard.web.office.page_request import PageRequest
from cutcard.web.office.section import Section

section = Section("/audit")


@section.page("")
def audit_page(
    page: PageRequest,
    q: Line = "",
    subject: Line = "",
    site: ChosenSite = None,
    before: Number | None = None,
) -> Response:
    return page.render("audit.html", history=read_audit_log(page.tx, q, subject, site, before))


@section.json("GET", "")
def read_audit_log(
    tx: Transaction,
    q: Line = "",
    subject: Line = "",
    site: Number | None = None,
    before: Number | None = None,
) -> Page[AuditEntry]:
    """The latest first. Each word of `q` must be somewhere in the line; a number, whole."""
    return audit_log.read(tx.db, subject=subject, words=q, site=site, before=before)
