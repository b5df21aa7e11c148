"""Writes a study's count as a plan that `cutcard simulate --count` reads."""

from typing import Any

import tomlkit

from cutcard.rules.game import MAIN
from cutcard.studies.countability.findings import Countability
from cutcard.studies.countability.tags import named_tags


def plan_text(found: Countability) -> str | None:
    """For the game's own penetration; None if no count is worth a bet there."""
    count, trigger = found.count, found.as_dealt.trigger
    if count is None or count.tags is None or trigger is None:
        return None
    keys: dict[str, Any] = {
        "tags": _inline(named_tags(count.tags, found.game)),
        "count": count.count,
    }
    keys |= {"start": count.start} if count.start else {}
    if found.bet == MAIN:
        keys |= {"units": 0, "ramp": _inline({str(trigger): 1})}
    else:
        keys |= {"at": trigger} | ({"upcards": " ".join(found.upcards)} if found.upcards else {})
        keys = {"side_bets": {found.bet: keys}}
    about = (
        f"# Counts {found.bet} on {found.game.id}, at a penetration of {found.game.penetration}."
    )
    return f"{about}\n{tomlkit.dumps(keys)}"


def _inline(keys: dict[str, float]) -> Any:
    table = tomlkit.inline_table()
    table.update(keys)
    return table
