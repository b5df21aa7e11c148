"""Where a Golden Chip can be staked: its value must be a main bet that the table takes today."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection

from cutcard.engine.bets import Bet, stake_refusal
from cutcard.house.games.catalogue import Catalogue, Table
from cutcard.house.games.limits import check_limits
from cutcard.house.money import golden_chips
from cutcard.house.money.golden_chips import GoldenChips
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, Game


def chip_refusal(game: Game, value_minor: int) -> Refusal | None:
    bet = Bet(MAIN, value_minor)
    if refusal := stake_refusal(game, bet):
        return refusal
    try:
        check_limits(game, [bet])
    except Refusal as outside:
        return outside
    return None


def usable_in(tables: Mapping[str, Table], games: Iterable[str], value_minor: int) -> list[str]:
    """Those of a grant's games that take its chips, given the tables of its currency."""
    live = (tables[id].rules.game for id in games if id in tables)
    return [game.id for game in live if not chip_refusal(game, value_minor)]


def usable_by(db: Connection, catalogue: Catalogue, player_id: int) -> list[GoldenChips]:
    """The player's chips, each with only the games that take it."""
    held = golden_chips.held_by(db, player_id)
    tables = {code: catalogue.released(db, code) for code in {each.currency for each in held}}
    narrowed = (
        replace(each, games=usable_in(tables[each.currency], each.games, each.value))
        for each in held
    )
    return [each for each in narrowed if each.games]
