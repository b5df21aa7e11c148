"""The floor's figures for a program. Amounts are the house's, in the stakes' own unit."""

from math import sqrt
from typing import Any

from cutcard.reports.floor.phrases import USUAL_SHARE, WIDE_SHARE
from cutcard.reports.floor.sections import assumptions, rare_loss
from cutcard.reports.floor.verdict import stands_out, verdict_on
from cutcard.studies.floor.days.reading import Day
from cutcard.studies.floor.luck import Luck, OddDay
from cutcard.studies.floor.periods import Period
from cutcard.studies.floor.study import BetSums, FloorSums


def floor_json(sums: FloorSums, rules_hash: str) -> dict[str, Any]:
    table, played, (without_limits, most_paid) = sums.table, sums.played, sums.most_paid
    return {
        "game": table.game.id,
        "version": rules_hash,
        "players": table.players,
        "rounds_per_hour": table.rounds_an_hour,
        "hours_per_day": table.hours_a_day,
        "days_per_month": table.days_a_month,
        "win_per_round": sums.periods.mean,
        **{f"win_per_{name}": period.expected for name, period in sums.by_period.items()},
        "win_per_hour_error": table.rounds_an_hour * sums.win_error,
        "hold": sums.hold,
        "sd_per_round": played.deviation,
        "sd_per_round_error": played.deviation_error,
        "simulated_rounds": played.rounds,
        "bets": {each.bet.id: _bet(each, table.rounds_an_hour) for each in sums.bets},
        "periods": {name: _period(sums, period) for name, period in sums.by_period.items()},
        "worst_round": {
            "at_most": float(most_paid),
            "at_most_without_limits": float(without_limits),
            "one_in_100000": rare_loss(sums),
        },
        "luck": _luck(sums, sums.luck) if sums.luck else None,
        "assumptions": assumptions(sums),
        "notes": sums.reading_notes,
    }


def _bet(sums: BetSums, pace: float) -> dict[str, Any]:
    bet, capping = sums
    limit = bet.betting.limit and {
        "amount": float(bet.betting.limit),
        "chance_per_round": capping.chance,
        "edge": sums.win / bet.staked,
        "edge_error": sums.win_error / bet.staked,
        "adds_per_hour": pace * capping.saved,
        "pays_at_most": float(sums.most_paid),
    }
    return {
        "name": bet.name,
        "stake": float(bet.betting.stake),
        "seats": bet.seats,
        "edge": bet.edge,
        "edge_error": bet.edge_error,
        "win_per_hour": pace * sums.win,
        "pays_at_most": float(bet.most_paid),
        "limit": limit,
    }


def _period(sums: FloorSums, period: Period) -> dict[str, Any]:
    return {
        "rounds": period.rounds,
        "expected": period.expected,
        "sd": sums.played.deviation * sqrt(period.rounds),
        "chance_of_loss": period.chance_of_loss,
        "range_95": period.middle(USUAL_SHARE),
        "range_99_8": period.middle(WIDE_SHARE),
    }


def _luck(sums: FloorSums, luck: Luck) -> dict[str, Any]:
    return {
        "win": luck.win,
        **_period(sums, luck.period),
        "chance_as_bad": luck.as_bad,
        "chance_as_good": luck.as_good,
        "drop": luck.drop,
        "hold": luck.drop and luck.win / luck.drop,
        "verdict": verdict_on(sums, luck)._asdict(),
        "misfit": luck.misfit,
        "worst_day": luck.worst_day and _odd_day(luck.worst_day),
        "best_day": luck.best_day and _odd_day(luck.best_day),
        "days": list(map(_day, luck.days)),
    }


def _odd_day(odd: OddDay) -> dict[str, Any]:
    chances = {"chance": odd.chance, "chance_among_all": odd.among_all}
    return _day(odd.day) | chances | {"stands_out": stands_out(odd)}


def _day(day: Day) -> dict[str, Any]:
    return {"day": str(day.when), "win": day.win, "rounds": day.rounds, "drop": day.drop}
