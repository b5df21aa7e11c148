"""The audit log."""

from fastapi import APIRouter, Response

from cutcard.house.office import audit_log
from cutcard.house.office.audit_log import AuditEntry
from cutcard.house.storage.paging import Page
from cutcard.web.api.bodies import Line, Number
from cutcard.web.office.access.guards import TheOffice
from cutcard.web.office.page_request import TheVisit

pages, api = APIRouter(), APIRouter()


@api.get("/audit")
def read_audit_log(
    office: TheOffice, q: Line = "", subject: Line = "", before: Number | None = None
) -> Page[AuditEntry]:
    """The latest first. Each word of `q` must be somewhere in the line; a number, whole."""
    with office.reading() as tx:
        return audit_log.read(tx.db, subject=subject, words=q, before=before)


@pages.get("/audit")
def audit_page(
    visit: TheVisit, q: Line = "", subject: Line = "", before: Number | None = None
) -> Response:
    return visit.page("audit.html", history=read_audit_log(visit, q, subject, before))
