"""Ranks the actions of one decision."""

from collections.abc import Mapping

from cutcard.studies.coach.notes import Choice

_SAME = 1e-9  # Two ways to one value can differ in the last places.


def is_best(action: str, values: Mapping[str, float]) -> bool:
    return values[action] >= max(values.values()) - _SAME


def ranked(values: Mapping[str, float], stake_minor: int) -> tuple[Choice, ...]:
    """Actions of equal value keep their order."""
    most = max(values.values())
    choices = (
        Choice(action, ev, round((most - ev) * stake_minor), is_best(action, values))
        for action, ev in values.items()
    )
    return tuple(sorted(choices, key=lambda choice: 0 if choice.is_best else most - choice.ev))
