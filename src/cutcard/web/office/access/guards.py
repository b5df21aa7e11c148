"""Which operator is asking, and whether they may."""

import hmac
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, Request
from pydantic_core import to_json

from cutcard.house.auth.tokens import hashed
from cutcard.house.house import House
from cutcard.house.office.access.operators import Operator
from cutcard.house.office.access.sign_in import OperatorAccounts
from cutcard.house.office.transaction import Transaction
from cutcard.house.tables.idempotency import Attempt, once
from cutcard.rules.errors import Refusal
from cutcard.web.api.bodies import Seen
from cutcard.web.identity import Bearer, TheHouse

PAGES = "/office"
API = "/api/v1/office"
SESSION_COOKIE = "cutcard_office"

# A page can need a second connection while it holds one. A burst of them must not take every
# connection that the process has, and then wait on each other with the tables behind them.
_READERS = threading.Semaphore(6)


async def _accounts(request: Request) -> OperatorAccounts:
    accounts: OperatorAccounts = request.app.state.operator_accounts
    return accounts


async def _token(request: Request, bearer: Bearer) -> str:
    return bearer.credentials if bearer else request.cookies.get(SESSION_COOKIE, "")


TheAccounts = Annotated[OperatorAccounts, Depends(_accounts)]
Token = Annotated[str, Depends(_token)]


@dataclass
class Office:
    """An operator's request, and the transactions that are made for it."""

    house: House
    operator: Operator
    seen: str | None = None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with _READERS, self.house.database.reading() as db:
            yield Transaction(db, self.house.catalogue, self.operator.name)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.house.database.writing() as db:
            yield Transaction(db, self.house.catalogue, self.operator.name, self.seen)

    def attempt_at(self, request: str, key: str | None) -> Attempt:
        return Attempt(self.operator.player_id, key, request)

    def once(self, attempt: Attempt, work: Callable[[Transaction], object]) -> bytes:
        """What `work` returns, as JSON. A repeat gets the first answer."""
        with self.writing() as tx:
            return once(tx.db, attempt, lambda: to_json(work(tx)))


def _office(house: TheHouse, accounts: TheAccounts, token: Token) -> Office:
    if operator := accounts.identify(token):
        return Office(house, operator)
    sentence = f"send Authorization: Bearer with a token from POST {API}/sessions"
    raise Refusal("not-signed-in", sentence)


TheOffice = Annotated[Office, Depends(_office)]


async def _stamped(office: TheOffice, seen: Seen = None) -> Office:
    return replace(office, seen=seen)


StampedOffice = Annotated[Office, Depends(_stamped)]  # For a JSON route that changes something.


async def guard(request: Request, office: TheOffice, bearer: Bearer) -> None:
    if request.method != "GET":
        check_is_admin(office)
    await guard_own(request, office, bearer)


async def guard_own(request: Request, _: TheOffice, bearer: Bearer) -> None:
    """For what any operator may do to their own session and password."""
    if request.method != "GET" and not bearer:  # A browser never sends that header by itself.
        await check_csrf(request, SESSION_COOKIE)


def check_is_admin(office: Office) -> None:
    if not office.operator.is_admin:
        raise Refusal("read-only", f"your role is {office.operator.role}, and this needs an admin")


def csrf_token(request: Request, cookie: str = SESSION_COOKIE) -> str:
    return csrf_token_for(request.cookies.get(cookie, ""))


def csrf_token_for(secret: str) -> str:
    """Another site can make the browser send a cookie, but cannot read it to work this out."""
    return hmac.new(hashed(secret), b"csrf", "sha256").hexdigest()


async def check_csrf(request: Request, cookie: str) -> None:
    sent: object = request.headers.get("X-CSRF-Token")
    if sent is None and not request.scope["path"].startswith(API):
        sent = (await request.form()).get("csrf")
    right = hmac.compare_digest(hashed(str(sent)), hashed(csrf_token(request, cookie)))
    if not (right and request.cookies.get(cookie)):
        sentence = "this page is out of date or came from another site; load it again"
        raise Refusal("bad-csrf-token", sentence)
