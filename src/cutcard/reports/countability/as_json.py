"""A study of countability, for a program."""

from dataclasses import asdict
from typing import Any

from cutcard.reports.countability.verdicts import verdict
from cutcard.reports.simulation.as_json import figures_json
from cutcard.rules import wording
from cutcard.rules.game import Game
from cutcard.studies.countability.findings import Countability, Depth, Effects, Takings
from cutcard.studies.countability.plan_file import plan_text
from cutcard.studies.countability.tags import card_groups, named_tags

_UNITS = {
    "ev": "profit per unit staked; from a fresh shoe beside effects_of_removal",
    "effects_of_removal": "what ev gains when one such card has left a fresh shoe",
    "chance": "share of rounds that offer the bet",
    "made": "share of all rounds in which the bet is made",
    "win_per_100_rounds": "units, for a stake of one unit on one seat",
    "played": "the same figures from the rounds played alone, where shoes are also valued exactly",
    "efficiency": "share of the win of perfect knowledge that the count gets",
    "yardstick": "Hi-Lo on the main bet of six decks dealt to 75%, from a true count of +1",
    "*_error": "one standard error, in the figure's own unit",
}


def countability_json(found: Countability, version: str) -> dict[str, Any]:
    return {
        "game": found.game.id,
        "version": version,
        "bet": found.bet,
        "name": found.name,
        "seed": found.seed,
        "rounds": found.rounds,
        "penetration": found.game.penetration,
        **_effects(found.overall, found.game),
        "by_upcard": {name: _effects(each, found.game) for name, each in found.by_upcard.items()},
        "count": _count(found),
        "penetrations": [_depth(depth) for depth in found.depths],
        "yardstick": figures_json(win_per_100_rounds=found.yardstick),
        "verdict": asdict(verdict(found)),
        "plan": plan_text(found),
        "assumptions": wording.assumptions(found.game, found.bet),
        "units": _UNITS,
    }


def _effects(effects: Effects, game: Game) -> dict[str, Any]:
    groups = card_groups([effects.removal], game)
    return {
        "chance": effects.chance,
        "ev": effects.ev,
        "effects_of_removal": {name: effects.removal[place] for name, place in groups.items()},
        "tags": effects.tags and named_tags(effects.tags, game),
        "correlation": effects.correlation,
    }


def _count(found: Countability) -> dict[str, Any] | None:
    if found.count is None or found.count.tags is None:
        return None
    return {
        "tags": named_tags(found.count.tags, found.game),
        "correlation": found.correlation,
        "count": found.count.count,
        "start": found.count.start,
        "upcards": found.upcards,
    }


def _depth(depth: Depth) -> dict[str, Any]:
    by_upcard = {name: _takings(each) for name, each in depth.perfect_by_upcard.items()}
    return {
        "penetration": depth.penetration,
        "trigger": depth.trigger,
        **_takings(depth.counter),
        "played": _takings(depth.played),
        "efficiency": depth.efficiency,
        "perfect": depth.perfect and _takings(depth.perfect) | {"by_upcard": by_upcard},
        "by_count": {count: _takings(each) for count, each in depth.by_count.items()},
    }


def _takings(takings: Takings) -> dict[str, Any]:
    return figures_json(made=takings.made, ev=takings.ev, win_per_100_rounds=takings.win)
