"""The games that a draft can start from."""

from cutcard.house.house import House
from cutcard.house.office import releasing
from cutcard.house.office.operators import Operator
from cutcard.house.office.transaction import Desk
from cutcard.rules.files.rule_file import RuleFile


def starting_games(house: House, operator: Operator | None) -> dict[str, RuleFile]:
    """An operator has the newest version of each. Others see nothing that is still in preview."""
    catalogue = house.catalogue
    games = dict(catalogue.files)
    with house.database.reading() as db:
        if operator:
            for standing in releasing.every_game(Desk(db, catalogue, operator.name)):
                rules = catalogue.pinned(db, standing.newest_version)
                games[rules.game.id] = rules
        else:
            for currency in catalogue.currencies_for(db, None):
                tables = catalogue.released(db, currency.code)
                games = {id: table.rules for id, table in tables.items()} | games
    return dict(sorted(games.items(), key=lambda item: catalogue.place(item[1].game)))
