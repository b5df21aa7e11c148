"""Grades what a bet gives up against what ordinary counting wins for the same stake."""

from enum import StrEnum

from cutcard.studies.countability.findings import Countability, Depth

SLIGHT, LESS, MORE = 0.25, 0.75, 1.5  # Times what ordinary counting wins.
SURE = 2  # Standard errors.
# A team with several counts is taken to get this much of what perfect knowledge does.
_TEAM_SHARE = 0.5


class Risk(StrEnum):
    NONE = "none"
    LOW = "low"
    MODERATE = "moderate"
    HIGH = "high"
    UNKNOWN = "unknown"  # Too few rounds were played.


def risk_of(found: Countability) -> Risk:
    depth, usual = found.as_dealt, ordinary(found)
    if found.win_without_counting:
        return Risk.HIGH
    if found.shuffles_every_round and not most(depth):
        return Risk.NONE
    if is_rough(depth, usual):
        return Risk.UNKNOWN
    if threat(depth) < SLIGHT * usual:
        return Risk.LOW
    return Risk.HIGH if threat(depth) > MORE * usual else Risk.MODERATE


def ordinary(found: Countability) -> float:
    return found.yardstick.value or 0


def most(depth: Depth) -> float:
    return (depth.perfect and depth.perfect.win.value) or 0


def is_blind(depth: Depth) -> bool:
    """Whether the count misses so much that it does not show the danger."""
    return depth.efficiency is not None and depth.efficiency < _TEAM_SHARE


def threat(depth: Depth) -> float:
    """Units per 100 rounds. Luck cannot take it outside what perfect knowledge shows is there."""
    won, least = max(depth.counter.win.value or 0, 0), _TEAM_SHARE * most(depth)
    if depth.perfect is None:
        return won
    return least if is_blind(depth) else min(max(won, least), most(depth))


def is_rough(depth: Depth, usual: float) -> bool:
    """Whether chance alone could have hidden a threat, or made one up."""
    if is_blind(depth) or (
        depth.perfect and not SLIGHT <= most(depth) / usual <= MORE / _TEAM_SHARE
    ):
        return False
    win, doubt = depth.counter.win.value or 0, SURE * (depth.counter.win.error or 0)
    unplayed = depth.trigger is not None and not depth.counter.made.value and bool(most(depth))
    return unplayed or (doubt > usual and win - doubt < MORE * usual)
