"""What each rule is worth, as text and as JSON."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cutcard.reports.numbers import number, percent
from cutcard.reports.text import NO_FIGURE, Section, TextTable
from cutcard.rules.game import Game
from cutcard.rules.summary import PLAIN_KEYS

if TYPE_CHECKING:  # It brings in numba, which the side bets do without.
    from cutcard.studies.rule_worth import RuleWorths


def points(change: float | None, error: float = 0.0) -> str:
    if change is None:
        return NO_FIGURE
    shown = number(100 * change, 100 * error, decimals=3)
    return f"+{shown}" if change > 0 and shown != "0.000" else shown


def notes(found: "RuleWorths") -> Iterator[str]:
    edge = percent(found.ordinary_edge, decimals=3)
    ordinary = f"The ordinary game has every rule at its default, and a house edge of {edge}."
    if not found.rules:
        yield f"{ordinary} This one plays just as that does."
        return
    yield (
        "Each figure is this game's house edge, less its edge with that one rule taken out, in "
        "percentage points. A plus favours the house."
    )
    yield f"{ordinary} Rules affect each other, so their figures need not add up to the last row."
    if sum(bool(each.rule.line) for each in found.rules) > 1:
        yield "When a line is taken out, its hands go to any later line that holds for them."
    if found.reveals_sampled:
        yield (
            f"With multiplier cards, a rule's figure is estimated from {found.reveals_sampled} "
            "reveals of each kind of round, each solved with the rule and without it."
        )


def worth_section(game: Game, found: "RuleWorths") -> Section:
    plain = game.model_dump(mode="json", include=PLAIN_KEYS)
    rows, refusals = [], []
    for rule, change, error, refusal in found.rules:
        name = f"{rule} = {json.dumps(plain[rule.key])}" if rule.key in plain else str(rule)
        rows.append((name, points(change, error)))
        refusals += [f"{rule} cannot be taken out alone: {refusal}."] * bool(refusal)
    together = points(found.together, found.returns.ev_error)
    rows.append(("all of them, against the ordinary game", together))
    tables = [TextTable(["rule", "adds to the edge"], rows)] * bool(found.rules)
    return Section("worth", "What each rule is worth", tables, [*refusals, *notes(found)])


def worth_json(found: "RuleWorths") -> dict[str, Any]:
    rules = [
        {**rule._asdict(), "edge_change": change, "edge_change_error": error, "refusal": refusal}
        for rule, change, error, refusal in found.rules
    ]
    return {"rules": rules, "ordinary_edge": found.ordinary_edge, "notes": list(notes(found))}
