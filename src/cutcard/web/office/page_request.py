"""An operator's request for a page: drawing it in the office's frame, and taking its forms."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import TypeAdapter

from cutcard.house.office.transaction import Transaction
from cutcard.house.tables.idempotency import Attempt
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.rules.money import Currency
from cutcard.web.api.bodies import LONGEST_KEY
from cutcard.web.identity import set_cookie
from cutcard.web.office.access.guards import Office, TheOffice, csrf_token
from cutcard.web.office.forms import Form, Typed, WhatWasTyped
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused

_NEWS_COOKIE = "cutcard_office_news"
_NEWS_LIFE_S = 30


@dataclass(frozen=True, slots=True)
class Done:
    news: str
    go_to: str


_DONE = TypeAdapter(Done)


@dataclass(frozen=True)
class Visit(Office):
    request: Request
    typed: Typed
    failure: Failure | None = None

    @property
    def seen(self) -> str:
        """The form's stamp. A page that sent none is older than any state."""
        return self.typed.text("stamp")[:LONGEST_KEY]

    @property
    def attempt(self) -> Attempt:
        sent = f"{self.request.url.path}?{self.request.url.query} {self.typed.fields!r}"
        return Attempt(self.typed.text("key")[:LONGEST_KEY] or None, sent)

    def page(self, template: str, **context: object) -> Response:
        news = unquote(self.request.cookies.get(_NEWS_COOKIE, ""))
        status = self.failure.status if self.failure else HTTPStatus.OK
        response = templates.TemplateResponse(
            self.request, f"office/{template}", {"visit": self, "news": news, **context}, status
        )
        if news:
            response.delete_cookie(_NEWS_COOKIE)
        return response

    def form(self, action: str, shows_state: bool = True) -> Form:
        """It `shows_state` if its boxes start out holding what it changes."""
        was_sent = self.request.method == "POST" and self._is_for(action)
        form = Form(action, csrf_token(self.request))
        if not was_sent:
            return form
        # What was typed against an old state would hide the new one, and then overwrite it.
        if self.failure and self.failure.code == "out-of-date":
            return replace(form, typed=None if shows_state else self.typed, failure=self.failure)
        return replace(form, typed=self.typed, failure=self.failure, seen=self.seen)

    def search_form(self) -> Form:
        return Form(self.request.scope["path"], "", self.typed, self.failure)

    def currency(self, code: str) -> Currency:
        with self.reading() as tx:
            return tx.catalogue.currency(tx.db, code)

    def failed(self, error: CutcardError) -> "Visit":
        if error.code == "key-reused":
            sentence = (
                "this form has been sent once already; check it, and send it again if need be"
            )
            error = Refusal(error.code, sentence)
        return replace(self, failure=refused(error))

    def submit(
        self, work: Callable[[Transaction], Done], show_again: Callable[["Visit"], Response]
    ) -> Response:
        """Carries out a form once. If it is refused, its page comes back with what was typed."""
        try:
            answer = self.once(self.attempt, lambda tx: _DONE.dump_json(work(tx)))
        except CutcardError as error:
            return show_again(self.failed(error))
        return self.go_on(_DONE.validate_json(answer))

    def go_on(self, done: Done) -> Response:
        response = RedirectResponse(done.go_to, HTTPStatus.SEE_OTHER)
        set_cookie(self.request, response, _NEWS_COOKIE, quote(done.news), _NEWS_LIFE_S)
        return response

    def _is_for(self, action: str) -> bool:
        return bool(action.partition("?")[0] == self.request.scope["path"])


async def _visit(request: Request, office: TheOffice, typed: WhatWasTyped) -> Visit:
    return Visit(office.house, office.operator, request, typed)


TheVisit = Annotated[Visit, Depends(_visit)]
