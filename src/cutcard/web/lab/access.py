"""Who may use the lab (any operator, or anyone with `--open-lab`), and which games they see."""

from typing import Annotated

from fastapi import Depends, Request

from cutcard.house.house import House
from cutcard.house.office.access.operators import Operator
from cutcard.house.office.games import production
from cutcard.house.office.transaction import Transaction
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.web.identity import Bearer
from cutcard.web.office.access.guards import SESSION_COOKIE, TheAccounts, Token, check_csrf

PAGE = "/lab"


def _operator(accounts: TheAccounts, token: Token) -> Operator | None:
    return accounts.identify(token) if token else None


AnyOperator = Annotated[Operator | None, Depends(_operator)]


async def guard(request: Request, operator: AnyOperator, bearer: Bearer) -> None:
    # Even so no other site can post to it: a JSON body needs a preflight that we never grant.
    if request.app.state.open_lab:
        return
    if operator is None:
        raise Refusal("not-signed-in", "the lab is for operators; load this page again to sign in")
    if request.method != "GET" and not bearer:
        await check_csrf(request, SESSION_COOKIE)


def starting_games(house: House, operator: Operator | None) -> dict[str, RuleFile]:
    """An operator has the newest version of each. Others see nothing that is still in preview."""
    catalogue = house.catalogue
    games = dict(catalogue.files)
    with house.database.reading() as db:
        if operator:
            for standing in production.every_game(Transaction(db, catalogue, operator.name)):
                rules = catalogue.pinned(db, standing.newest_version)
                games[rules.game.id] = rules
        else:
            for currency in catalogue.currencies_for(db, None):
                tables = catalogue.released(db, currency.code)
                games = {id: table.rules for id, table in tables.items()} | games
    return dict(sorted(games.items(), key=lambda item: catalogue.place(item[1].game)))
