"""What `cutcard analyse` prints, for a person and as JSON."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import TYPE_CHECKING, Any

from cutcard.cli.printing import console, figures
from cutcard.maths.side_bets import Returns, SideBetOdds
from cutcard.reports.method import method, warnings
from cutcard.reports.numbers import number, percent

if TYPE_CHECKING:
    from cutcard.maths.analysis import MainBet, Return

_CHANCES = ("win", "push", "loss", "blackjack")


def main_json(main: "MainBet") -> dict[str, Any]:
    chances, errors = main.outcomes._asdict(), main.outcome_errors._asdict()
    return {
        **_return_json(main.returns),
        "variance": main.variance,
        "variance_error": errors["mean_square"],
        "standard_deviation": sqrt(main.variance),
        "split_covariance": chances["split_covariance"],
        "chances": {name: chances[name] for name in _CHANCES},
        "chances_error": {name: errors[name] for name in _CHANCES},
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
        "notes": list(method(main)),
    }


def _return_json(returns: "Return") -> dict[str, float]:
    names = ("ev", "ev_error", "stake", "stake_error", "rtp", "rtp_error", "house_edge")
    return {name: getattr(returns, name) for name in names}


def side_bet_json(bet: SideBetOdds) -> dict[str, Any]:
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


def returns_json(returns: Returns) -> dict[str, Any]:
    names = ("ev", "rtp", "hit_rate", "push_rate", "variance", "standard_deviation")
    lines = [
        {
            "name": line.name,
            "probability": line.probability,
            "one_in": line.one_in,
            "pays": str(line.odds),
            "contribution": line.contribution,
        }
        for line in returns.lines
    ]
    return {name: getattr(returns, name) for name in names} | {
        "house_edge": -returns.ev,
        "lines": lines,
    }


def print_main(main: "MainBet") -> None:
    out, returns = console(), main.returns
    chances, errors = main.outcomes._asdict(), main.outcome_errors._asdict()
    rows = [
        ("RTP, of all that is staked", percent(returns.rtp, returns.rtp_error)),
        ("House edge, of the opening bet", percent(returns.house_edge, returns.ev_error)),
        ("Expected profit, in opening bets", number(returns.ev, returns.ev_error, decimals=9)),
        ("Expected stake, in opening bets", number(returns.stake, returns.stake_error)),
        ("Variance", number(main.variance, errors["mean_square"], decimals=4)),
        ("Standard deviation", number(sqrt(main.variance), decimals=4)),
        *((f"Chance of a {name}", percent(chances[name], errors[name])) for name in _CHANCES),
    ]
    out.print("\nMain bet", style="bold")
    out.print(figures(["", ""], rows))
    if main.kinds:
        kinds = [
            (
                kind.id,
                percent(kind.chance),
                number(kind.returns.ev, kind.returns.ev_error),
                number(kind.returns.stake, decimals=4),
                number(kind.chance * kind.returns.ev),
            )
            for kind in main.kinds
        ]
        out.print("", figures(["round", "chance", "expected profit", "stake", "adds"], kinds))
    _print_remarks(warnings(main), method(main))


def print_side_bet(bet: SideBetOdds) -> None:
    out = console()
    lines = [
        (
            line.name,
            str(line.odds),
            f"{line.probability:.8f}",
            number(line.one_in, decimals=1) if line.one_in else "never",
            percent(line.contribution),
        )
        for line in bet.returns.lines
    ]
    paytable = f", pay table {bet.paytable}" if len(bet.by_paytable) > 1 else ""
    out.print(f"\n{bet.name} ({bet.id}{paytable})", style="bold")
    out.print(figures(["line", "pays", "probability", "one in", "returns"], lines), "")
    if paytable:
        _print_returns("pay table", bet.by_paytable)
    elif not bet.by_upcard:
        _print_returns("", {"in all": bet.returns})
    if bet.by_upcard:
        _print_returns("up-card", bet.by_upcard | {"any": bet.returns})
    _print_remarks(bet.warnings, bet.notes)


def _print_returns(heading: str, by_name: Mapping[str, Returns]) -> None:
    rows = [
        (
            name,
            *map(percent, (each.rtp, -each.ev, each.hit_rate)),
            number(each.standard_deviation, decimals=4),
        )
        for name, each in by_name.items()
    ]
    console().print(figures([heading, "RTP", "house edge", "hit rate", "standard deviation"], rows))


def _print_remarks(warned: Iterable[str], notes: Iterable[str]) -> None:
    for warning in warned:
        console().print(f"Warning: {warning}", style="bold yellow")
    if said := " ".join(notes):
        console().print(f"\n{said}", style="dim")
