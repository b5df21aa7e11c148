"""Limits that are carried from any shipped game to any other, as if it were a new version."""

import random

from cutcard.house.games.limit_sheets import (
    LimitSheet,
    Stakes,
    bound_by,
    carried_over,
    check_sheet,
    sheet_of,
)
from cutcard.rules.money import FUN
from tests.support.storage.databases import shipped_games


def test_they_can_be_saved_and_are_never_wider():
    chance, files = random.Random(1), shipped_games()
    for _ in range(300):
        old, new = chance.choice(files), chance.choice(files)
        on_file = sheet_of(old.game).scaled(chance.choice([1, 7, 100, 10_000]))
        cuts = {bet: chance.choice([1, 2, 5]) for bet in on_file.bets}
        bets = {bet: Stakes(each.min, each.max // cuts[bet]) for bet, each in on_file.bets.items()}
        sheet = LimitSheet(bets, on_file.table_max, on_file.chips[:2], cut_card=True)
        carried = carried_over(sheet, new.game)
        check_sheet(new.game, FUN, carried)
        assert not carried.is_wider_than(sheet)
        assert bound_by(new, carried).game.cut_card == 0
        assert {each.min for each in carried.bets.values()} == {sheet.bets["main"].min}
