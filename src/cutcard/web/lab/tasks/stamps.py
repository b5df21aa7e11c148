"""Stamps of just what an edit or a result depends on, by which a stale one is refused or marked."""

from collections.abc import Mapping

from cutcard.house.stamps import stamp_of
from cutcard.rules.game import MAIN, Game
from cutcard.rules.odds import Odds
from cutcard.rules.summary import TABLE_KEYS
from cutcard.web.lab.asks import Draft


def draft_stamp(draft: Draft) -> str:
    """For an edit, which names a line by its place in the text."""
    return stamp_of(draft.source)


def game_stamp(game: Game) -> str:
    return stamp_of(game)


def figures_stamp(game: Game, bet: str, odds: Mapping[str, Odds] | None = None) -> str:
    """With `odds`, by line, the stamp that a side bet would have if it paid those."""
    if bet == MAIN:
        keys = TABLE_KEYS - {"penetration"} | {"multipliers"}
        return stamp_of(
            game.model_dump_json(include=keys, exclude={"multipliers": {"assumptions"}})
        )
    side_bet = game.side_bets[bet]
    terms = side_bet.model_dump_json(exclude={"lines": {"__all__": {"pays"}}})
    pays = [odds[line.name] if odds else line.odds(side_bet.paytable) for line in side_bet.lines]
    return stamp_of(bet, game.model_dump_json(include=TABLE_KEYS), terms, list(map(str, pays)))
