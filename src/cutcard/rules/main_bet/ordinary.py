"""The rules that printed basic strategy takes for granted, and how a game departs from them."""

from collections.abc import Iterator
from typing import NamedTuple

from cutcard.rules.game import Game
from cutcard.rules.main_bet.lines import MainLine
from cutcard.rules.main_bet.moves import surrenders_early

# Basic strategy has these keys at their defaults. It follows the decks and the other table rules.
# They are undone in this order, so those that a player would think of first come first.
ORDINARY_RULES = (
    "free_double_when",
    "free_split_when",
    "lines",
    "three_card_bust_pushes",
    "charlie",
    "max_doubles",
    "rescue",
    "hit_when",
    "double_when",
    "split_when",
    "surrender_when",
    "surrender",
    "removed_ranks",
    "peek",
    "dealer_cards_face_up",
    "multipliers",
)


class Departure(NamedTuple):
    key: str
    line: MainLine | None  # The one that goes with it, if any.
    without: Game  # With this and every earlier departure undone.


def departures(game: Game) -> Iterator[Departure]:
    for key in ORDINARY_RULES:
        while (value := _plainer(game, key)) != getattr(game, key):
            before, game = game, game.model_copy(update={key: value})
            gone = (line for line in before.main_lines if line not in game.main_lines)
            yield Departure(key, next(gone, None), game)


def ordinary_game(game: Game) -> Game:
    """The very same game, if it is ordinary already."""
    return [game, *(each.without for each in departures(game))][-1]


def _plainer(game: Game, key: str) -> object:
    if key == "lines":
        return game.lines[1:]
    if key == "surrender":
        return "late" if surrenders_early(game) else game.surrender
    return Game.model_fields[key].default
