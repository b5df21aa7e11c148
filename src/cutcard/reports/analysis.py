"""The returns of the main bet and of side bets, as JSON and as a row of text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cutcard.reports.main_bet import BASES, method, warnings
from cutcard.reports.numbers import number, percent
from cutcard.rules.errors import listed

if TYPE_CHECKING:  # They bring in numpy, which most commands do without.
    from cutcard.maths.main_bet.analysis import MainBet, Return
    from cutcard.maths.side_bets.analysis import Returns, SideBetOdds

CHANCES = ("win", "push", "loss", "blackjack")


def main_json(main: "MainBet") -> dict[str, Any]:
    chances, errors = main.outcomes._asdict(), main.outcome_errors._asdict()
    return {
        **_return_json(main.returns),
        "variance": main.variance,
        "variance_error": errors["mean_square"],
        "standard_deviation": main.standard_deviation,
        "standard_deviation_error": main.standard_deviation_error,
        "split_covariance": chances["split_covariance"],
        "chances": {name: chances[name] for name in CHANCES},
        "chances_error": {name: errors[name] for name in CHANCES},
        "by_kind": {
            kind.id: {
                "probability": kind.chance,
                **_return_json(kind.returns),
                "reveals": kind.reveals,
                "reveals_solved": kind.reveals_solved,
            }
            for kind in main.kinds
        },
        "warnings": list(warnings(main)),
        "notes": [*method(main), BASES],
    }


def _return_json(returns: "Return") -> dict[str, float]:
    names = ("ev", "ev_error", "stake", "stake_error", "rtp", "rtp_error", "house_edge")
    return {name: getattr(returns, name) for name in names}


def side_bet_json(bet: "SideBetOdds") -> dict[str, Any]:
    by_upcard = {
        upcard: {"probability": bet.upcard_chances[upcard], **returns_json(returns)}
        for upcard, returns in bet.by_upcard.items()
    }
    return {
        "name": bet.name,
        "paytable": bet.paytable,
        **returns_json(bet.returns),
        "by_paytable": {name: returns_json(each) for name, each in bet.by_paytable.items()},
        **({"by_upcard": by_upcard} if by_upcard else {}),
        "warnings": bet.warnings,
        "notes": bet.notes,
    }


def returns_json(returns: "Returns") -> dict[str, Any]:
    names = ["ev", "rtp", "hit_rate", "push_rate", "variance", "standard_deviation"]
    names += ["ev_error", "hit_rate_error", "standard_deviation_error"]
    lines = [
        {
            "name": line.name,
            "probability": line.probability,
            "probability_error": line.error,
            "one_in": line.one_in,
            "pays": str(line.odds),
            "contribution": line.contribution,
        }
        for line in returns.lines
    ]
    return {name: getattr(returns, name) for name in names} | {
        "rtp_error": returns.ev_error,
        "house_edge": -returns.ev,
        "simulated_rounds": returns.rounds,
        "lines": lines,
    }


def returns_row(returns: "Returns") -> list[str]:
    """RTP, house edge, hit rate and standard deviation."""
    return [
        percent(returns.rtp, returns.ev_error),
        percent(-returns.ev, returns.ev_error),
        percent(returns.hit_rate, returns.hit_rate_error),
        number(returns.standard_deviation, returns.standard_deviation_error, 4),
    ]


def side_bets_method(bets: Sequence["SideBetOdds"]) -> str:
    simulated = [bet.name for bet in bets if bet.returns.rounds]
    if not simulated:
        return "Side bets' figures are exact, for a fresh shoe."
    others = ", and the others are exact" * (len(simulated) < len(bets))
    names = listed(simulated, "and")
    return f"Side bets' figures are for a fresh shoe. Those of {names} are simulated{others}."
