"""Each currency's gift and self-service deposits."""

from typing import Literal

from fastapi import Response

from cutcard.house.office import audit_log
from cutcard.house.office.games import free_money
from cutcard.house.office.games.free_money import FreeMoney
from cutcard.house.office.transaction import Transaction
from cutcard.web.api.bodies import Body
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section

section = Section("/currencies")


@section.page("/{code}")
def currency_page(page: PageRequest, code: str) -> Response:
    money = free_money.find(page.tx, code)
    history = audit_log.read(page.tx.db, subject=f"currencies/{money.currency}")
    return page.render("currency.html", money=money, history=history)


@section.form("/{code}/{name}", again=currency_page)
def switch_form(page: PageRequest, code: str, name: Literal["gift", "deposits"]) -> Done:
    on = page.typed.text("on") == "true"
    code = free_money.switch(page.tx, code, **{name: on}).currency
    subject = "The gift is" if name == "gift" else "Deposits are"
    return Done(f"{subject} switched {'on' if on else 'off'}.", f"/office/currencies/{code}")


class FreeMoneyBody(Body):
    gift: bool | None = None
    deposits: bool | None = None


@section.json("GET", "")
def list_free_money(tx: Transaction) -> list[FreeMoney]:
    """Every currency that has been opened, and whether it has the gift and deposits."""
    return free_money.in_every_currency(tx)


@section.json("GET", "/{code}")
def get_free_money(tx: Transaction, code: str) -> FreeMoney:
    """Whether a new wallet has money in it, and whether a player can add more."""
    return free_money.find(tx, code)


@section.json("POST", "/{code}")
def switch_free_money(tx: Transaction, code: str, body: FreeMoneyBody) -> FreeMoney:
    """Switches the gift or deposits, at every game. One that is left out stays as it is."""
    return free_money.switch(tx, code, **body.model_dump(exclude_none=True))
