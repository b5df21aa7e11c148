"""What each rule of a game is worth: the game is solved with it, and again without it.

To solve a whole multiplier game for every rule would take many minutes. So the same few reveals
are solved with the rule and without it, and most of their luck cancels in the difference.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import sqrt
from random import Random
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from cutcard.maths.arrays import Floats
from cutcard.maths.main_bet.analysis import Return, best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.rules.cards import DECK
from cutcard.rules.game import Game, implied_keys
from cutcard.rules.multipliers import MultiplierCard, Reveal
from cutcard.rules.section import mistakes
from cutcard.rules.summary import FRESH_SHOE_KEYS

_REVEALS_A_KIND = 16
_RULES = [key for key in Game.model_fields if key in FRESH_SHOE_KEYS | {"multipliers"}]


class Rule(NamedTuple):
    key: str
    line: str | None = None  # Its name, if the key is `lines`.

    def __str__(self) -> str:
        return f"line {self.line}" if self.line else self.key


class Worth(NamedTuple):
    rule: Rule
    edge_change: float | None  # The house edge with the rule, less the edge without it.
    error: float = 0.0
    refusal: str | None = None  # What would be wrong with the game without it.


@dataclass(frozen=True)
class RuleWorths:
    rules: list[Worth]
    returns: Return
    ordinary_edge: float  # With every key at its default.
    reveals_sampled: int  # Of each kind of round; 0 if the figures are exact.

    @property
    def together(self) -> float:
        return self.returns.house_edge - self.ordinary_edge


class _Job(NamedTuple):
    game: Game
    chance: float
    reveals: list[Reveal]


def rule_worths(game: Game, returns: Return, reveal: Reveal | None, work: Work) -> RuleWorths:
    """`returns` are the game's own: for that reveal, or for the whole game if it is None."""
    without, refusals = {}, {}
    rules = dict(_keys_without_each(game))
    for rule, keys in rules.items():
        try:
            without[rule] = _game_of(keys)
        except ValidationError as error:
            refusals[rule] = next(mistakes(error))

    is_sampled = reveal is None and any(other.multipliers for other in without.values())
    games = [_game_of({}), *[game] * is_sampled, *without.values()]
    edges = iter(_edges_of(games, reveal, work))
    ordinary, own = next(edges), next(edges) if is_sampled else None
    others = dict(zip(without, edges, strict=True))

    def worth(rule: Rule) -> Worth:
        if rule in refusals:
            return Worth(rule, None, refusal=refusals[rule])
        if own is None or not without[rule].multipliers:
            return Worth(rule, returns.house_edge - others[rule].item(), returns.ev_error)
        changes = own - others[rule]
        return Worth(rule, changes.mean().item(), changes.std(ddof=1).item() / sqrt(len(changes)))

    sampled = _REVEALS_A_KIND * is_sampled
    return RuleWorths(list(map(worth, rules)), returns, ordinary.item(), sampled)


def _keys_without_each(game: Game) -> Iterator[tuple[Rule, dict[str, Any]]]:
    """A default that follows from another key is part of that key's rule."""
    usual = _game_of(implied_keys(dict(game)))
    keys = {key: getattr(game, key) for key in _RULES if getattr(game, key) != getattr(usual, key)}
    for key in keys:
        if key != "lines":
            yield Rule(key), {other: keys[other] for other in keys if other != key}
            continue
        for line in game.lines:
            yield Rule(key, line.name), keys | {key: [each for each in game.lines if each != line]}


def _game_of(keys: dict[str, Any]) -> Game:
    return Game.model_validate({"id": "game", "name": "Game", **keys})


def _edges_of(games: list[Game], reveal: Reveal | None, work: Work) -> list[Floats]:
    """For each game, its exact edge or several independent estimates of it."""
    jobs = [list(_jobs(game, reveal)) for game in games]
    solved = iter(list(work.run("Solving without each rule", _shares_of_edge, [*chain(*jobs)])))
    return [np.sum([next(solved) for _ in its], axis=0) for its in jobs]


def _jobs(game: Game, reveal: Reveal | None) -> Iterator[_Job]:
    if not game.multipliers or reveal is not None:
        yield _Job(game, 1, [reveal if reveal and game.multipliers else ()])
        return
    kinds, mix = game.multipliers.drawn_rounds, game.multipliers.mix
    random = Random(0)  # Every game draws the same cards, but for any that its deck lacks.
    for kind in kinds:
        reveals = []
        for _ in range(_REVEALS_A_KIND):
            cards = [card for card in random.sample(DECK, len(DECK)) if card in game.deck]
            times = (
                kind.times or random.choices(mix, [entry.weight for entry in mix])[0].times
                for _ in range(kind.cards)
            )
            reveals.append(tuple(map(MultiplierCard, cards, times)))
        yield _Job(game, kind.weight / sum(each.weight for each in kinds), reveals)


def _shares_of_edge(job: _Job) -> list[float]:
    model = GameModel(job.game)
    edges = {each: best_return(model, each, Work()).house_edge for each in set(job.reveals)}
    return [job.chance * edges[each] for each in job.reveals]
