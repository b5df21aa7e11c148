"""The games that a draft can start from."""

from cutcard.house.house import House
from cutcard.house.office.access.operators import Operator
from cutcard.house.office.games import production
from cutcard.house.office.transaction import Transaction
from cutcard.rules.files.rule_file import RuleFile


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
