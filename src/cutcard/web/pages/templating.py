"""The Jinja environment for the players' pages and the operators'."""

import operator
from datetime import datetime
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates

from cutcard.house.auth import passwords
from cutcard.house.office.players.round_admin import SHORT_ID
from cutcard.house.office.transaction import short
from cutcard.reports import numbers
from cutcard.reports.html import environment_of
from cutcard.rules import wording
from cutcard.rules.main_bet.moves import offers_play_on
from cutcard.web.pages import felt_print


def _moment(at: datetime) -> str:
    return f"{at.day} {at:%b %Y, %H:%M}"


_environment = environment_of("cutcard.web")
_environment.globals.update(wording=wording, felt_print=felt_print)
_environment.globals.update(offers_play_on=offers_play_on)
_environment.filters.update(moment=_moment, short=short, short_id=lambda id: f"…{id[-SHORT_ID:]}")
_environment.globals.update(shortest_password=passwords.SHORTEST, numbers=numbers)
_environment.tests.update(contains=operator.contains)

templates = Jinja2Templates(env=_environment)


def error_page(
    request: Request, heading: str, reason: str, status: int = HTTPStatus.NOT_FOUND
) -> Response:
    context = {"heading": heading, "reason": reason}
    return templates.TemplateResponse(request, "error.html", context, status)
