"""What differs between two versions of a game, key by key, with their defaults filled in."""

import json
from collections.abc import Iterator
from typing import Any

from cutcard.house.office.audit_log import Change, differences
from cutcard.rules.condition_wording import condition_in_words
from cutcard.rules.game import Game
from cutcard.rules.main_bet.solvable import WHEN_KEYS


def rule_changes(before: Game, after: Game) -> list[Change]:
    return differences(dict(_keys("", _said(before))), dict(_keys("", _said(after))))


def _said(game: Game) -> dict[str, Any]:
    said = game.model_dump(mode="json", exclude_none=True)
    for key in WHEN_KEYS:
        when = getattr(game, key)
        said[key] = "never" if when is None else condition_in_words(when)
    said["removed_ranks"] = game.removed_ranks or "none"
    # By name, so that a new line does not change all those after it. The first that holds pays.
    said["order of lines"] = "; ".join(line.name for line in game.lines) or "none"
    said["lines"] = {
        line.name: line.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)
        | {"when": condition_in_words(line.when)}
        for line in game.lines
    }
    for id, bet in game.side_bets.items():
        # By name and at the odds in use, so that another pay table shows as what it pays.
        said["side_bets"][id]["lines"] = {
            line.name: {
                "pays": str(line.odds(bet.paytable)),
                "when": condition_in_words(line.when),
            }
            for line in bet.lines
        }
    return said


def _keys(path: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}" if path else key, inner)
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for place, item in enumerate(value, start=1):
            yield from _keys(f"{path}[{place}]", item)
    else:
        yield path, _written(value)


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
