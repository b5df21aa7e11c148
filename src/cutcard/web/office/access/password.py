"""Changing one's own password, which a read-only operator may do too."""

from fastapi import APIRouter, Request, Response

from cutcard.house.auth import passwords
from cutcard.house.office.access.sign_in import OperatorSession
from cutcard.rules.errors import CutcardError
from cutcard.web.api.bodies import Body
from cutcard.web.office.access.guards import TheAccounts, TheOffice
from cutcard.web.office.access.sign_in import HOME, Password, address_of, keep_session, new_password
from cutcard.web.office.page_request import Done, TheVisit

pages, api = APIRouter(prefix="/password"), APIRouter(prefix="/password")


@pages.get("")
def password_page(visit: TheVisit) -> Response:
    return visit.page("password.html", shortest=passwords.SHORTEST)


@pages.post("")
def password_form(request: Request, visit: TheVisit, accounts: TheAccounts) -> Response:
    try:
        current, new = visit.typed.text("current"), new_password(visit.typed)
        session = accounts.change_password(visit.operator, current, new, address_of(request))
    except CutcardError as error:
        return password_page(visit.failed(error))
    response = visit.go_on(Done("Your password is changed, and other sessions have ended.", HOME))
    keep_session(request, response, session)
    return response


class PasswordBody(Body):
    current: Password
    password: Password


@api.post("")
def change_password(
    request: Request, office: TheOffice, accounts: TheAccounts, body: PasswordBody
) -> OperatorSession:
    """Ends all of the operator's sessions, and opens a new one."""
    return accounts.change_password(
        office.operator, body.current, body.password, address_of(request)
    )
