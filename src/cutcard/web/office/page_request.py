"""An operator's request for a page: drawing it in the office's frame, and taking its forms."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from http import HTTPStatus
from inspect import signature
from typing import Annotated, Self
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from cutcard.house.office import sites
from cutcard.house.office.players import site_players
from cutcard.house.office.players.site_players import SitePlayer
from cutcard.house.office.transaction import Transaction
from cutcard.house.tables.idempotency import Attempt
from cutcard.rules.errors import CutcardError, Refusal
from cutcard.web.api.bodies import LONGEST_KEY
from cutcard.web.identity import set_cookie
from cutcard.web.office.access.guards import Office, TheOffice, csrf_token
from cutcard.web.office.forms import Form, FormValues, TheValues
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused
from cutcard.web.workers.studies import StudyRunner

_NEWS_COOKIE = "cutcard_office_news"
_NEWS_LIFE_S = 30


@dataclass(frozen=True, slots=True)
class Done:
    """A form was carried out: where the operator goes next, and what they are told there."""

    news: str
    go_to: str


@dataclass(kw_only=True)
class PageRequest(Office):
    request: Request
    typed: FormValues
    failure: Failure | None = None
    tx: Transaction = field(init=False)  # Open while `show` or `submit` runs a route.

    @property
    def studies(self) -> StudyRunner:
        studies: StudyRunner = self.request.app.state.studies
        return studies

    @property
    def attempt(self) -> Attempt:
        sent = f"{self.request.url.path}?{self.request.url.query} {self.typed.fields!r}"
        return self.attempt_at(sent, self.typed.text("key")[:LONGEST_KEY] or None)

    @cached_property
    def site_names(self) -> dict[str, str]:
        """By number, as an address or a form has it."""
        return {str(site.id): site.name for site in sites.every_site(self.tx)}

    def site_player(self, player_id: int) -> SitePlayer | None:
        return site_players.names(self.tx, [player_id] if self.site_names else []).get(player_id)

    def show(self, route: Callable[..., Response], **values: object) -> Response:
        """The route gets those of the values that it has parameters for."""
        wanted = {name: values[name] for name in signature(route).parameters.keys() & values}
        with self.reading() as self.tx:
            return route(self, **wanted)

    def submit(self, route: Callable[..., Done], **values: object) -> Response:
        def work(tx: Transaction) -> Done:
            self.tx = tx
            return route(self, **values)

        return self.redirect(Done(**json.loads(self.once(self.attempt, work))))

    def fail(self, error: CutcardError) -> Self:
        if error.code == "key-reused":
            sentence = "has been sent once already; check it, and send it again if need be"
            error = Refusal(error.code, f"this form {sentence}")
        self.failure = refused(error)
        return self

    def render(self, template: str, **context: object) -> Response:
        news = unquote(self.request.cookies.get(_NEWS_COOKIE, ""))
        context |= {"page": self, "is_admin": self.operator.is_admin, "news": news}
        status = self.failure.status if self.failure else HTTPStatus.OK
        response = templates.TemplateResponse(self.request, f"office/{template}", context, status)
        if news:
            response.delete_cookie(_NEWS_COOKIE)
        return response

    def redirect(self, done: Done) -> Response:
        response = RedirectResponse(done.go_to, HTTPStatus.SEE_OTHER)
        set_cookie(self.request, response, _NEWS_COOKIE, quote(done.news), _NEWS_LIFE_S)
        return response

    def form(self, action: str, shows_state: bool = True) -> Form:
        """It `shows_state` if its boxes start out holding what it changes."""
        form = Form(action, csrf_token(self.request))
        if self.request.method != "POST" or action.partition("?")[0] != self.request.scope["path"]:
            return form
        # What was typed against an old state would hide the new one, and then overwrite it.
        if self.failure and self.failure.code == "out-of-date":
            return replace(form, typed=None if shows_state else self.typed, failure=self.failure)
        return replace(form, typed=self.typed, failure=self.failure, seen=self.seen)

    def search_form(self) -> Form:
        return Form(self.request.scope["path"], "", self.typed, self.failure)


async def _page(request: Request, office: TheOffice, typed: TheValues) -> PageRequest:
    seen = typed.text("stamp")[:LONGEST_KEY]  # Never None: a page with no stamp is out of date.
    return PageRequest(office.house, office.operator, seen, request=request, typed=typed)


ThePage = Annotated[PageRequest, Depends(_page)]
