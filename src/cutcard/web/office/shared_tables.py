"""Shared tables: open a standing one, and see, pause or close any."""

from fastapi import Response

from cutcard.house.office import audit_log, shared_tables
from cutcard.house.office.games import production
from cutcard.house.office.shared_tables import TableDetails, Tables
from cutcard.house.office.transaction import Transaction
from cutcard.house.tables.shared.seating import Clocks
from cutcard.rules.money import FUN
from cutcard.web.api.bodies import Body, Line, Number, Word
from cutcard.web.office.forms import whole_number
from cutcard.web.office.games.overview import PauseBody
from cutcard.web.office.page_request import Done, PageRequest
from cutcard.web.office.section import Section

section = Section("/tables")

_USUAL = Clocks()


@section.page("")
def tables_page(page: PageRequest, before: Number | None = None) -> Response:
    kind = {"standing": True, "players": False}.get(page.typed.text("kind"))
    return page.render(
        "tables.html",
        tables=shared_tables.search(page.tx, before, kind),
        games={game.id: game.name for game in production.every_game(page.tx)},
        currencies=page.tx.catalogue.currencies_for(page.tx.db, None),
        usual=_USUAL,
    )


@section.page("/{link}")
def table_page(page: PageRequest, link: str) -> Response:
    table = shared_tables.find(page.tx, link)
    history = audit_log.read(page.tx.db, subject=f"tables/{table.id}")
    return page.render("table.html", table=table, history=history)


@section.form("", again=tables_page)
def open_form(page: PageRequest) -> Done:
    typed = page.typed
    clocks = Clocks(*(typed.read(name, whole_number, 0) for name in Clocks._fields))
    typed.check()
    name, game, currency = map(typed.text, ("name", "game", "currency"))
    table = shared_tables.open_standing(page.tx, name, game, currency, clocks)
    return Done(f"{table.name} is listed in the lobby.", "/office/tables")


@section.form("/{link}/pause", again=table_page)
def pause_form(page: PageRequest, link: str) -> Done:
    paused = page.typed.text("paused") != "false"
    table = shared_tables.set_paused(page.tx, link, paused)
    news = "Paused. Its clocks are stopped." if paused else "The table is running again."
    return Done(news, f"/office/tables/{table.id}")


@section.form("/{link}/close", again=table_page)
def close_form(page: PageRequest, link: str) -> Done:
    table = shared_tables.close(page.tx, link)
    news = "The table closes when this round ends." if table.closing else "The table is closed."
    return Done(news, f"/office/tables/{table.id}")


class StandingTableBody(Body):
    name: Line
    game: Word
    currency: Word = FUN.code
    bet_seconds: int = _USUAL.bet_seconds
    decision_seconds: int = _USUAL.decision_seconds


@section.json("GET", "")
def list_shared_tables(
    tx: Transaction, standing: bool | None = None, before: Number | None = None
) -> Tables:
    """The shared tables that are open, the latest first."""
    return shared_tables.search(tx, before, standing)


@section.json("POST", "")
def open_standing_table(tx: Transaction, body: StandingTableBody) -> TableDetails:
    """Opens a table that the lobby lists."""
    clocks = Clocks(body.bet_seconds, body.decision_seconds)
    return shared_tables.open_standing(tx, body.name, body.game, body.currency, clocks)


@section.json("GET", "/{link}")
def get_table_details(tx: Transaction, link: str) -> TableDetails:
    """Any shared table, open or closed."""
    return shared_tables.find(tx, link)


@section.json("POST", "/{link}/pause")
def pause_table(tx: Transaction, link: str, body: PauseBody) -> TableDetails:
    """Stops or resumes play and the clocks, in mid-round too."""
    return shared_tables.set_paused(tx, link, body.paused)


@section.json("POST", "/{link}/close")
def close_table(tx: Transaction, link: str) -> TableDetails:
    """Closes it for good, once any open round has ended."""
    return shared_tables.close(tx, link)
