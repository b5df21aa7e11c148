"""What `cutcard analyse` prints, for a person and as JSON."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cutcard.cli.printing import console, figures, print_warnings
from cutcard.maths.side_bets.analysis import Returns, SideBetOdds
from cutcard.reports.numbers import number, percent, rounded
from cutcard.reports.par_sheet.method import BASES, method, statistics, warnings

if TYPE_CHECKING:
    from cutcard.maths.main_bet.analysis import MainBet, Return

_CHANCES = ("win", "push", "loss", "blackjack")


def main_json(main: "MainBet") -> dict[str, Any]:
    chances, errors = main.outcomes._asdict(), main.outcome_errors._asdict()
    return {
        **_return_json(main.returns),
        "variance": main.variance,
        "variance_error": errors["mean_square"],
        "standard_deviation": main.standard_deviation,
        "standard_deviation_error": main.standard_deviation_error,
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
        "notes": [*method(main), BASES],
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
    shown = {each.name.lower(): each.shown for each in statistics(main)}
    rows = [
        ("RTP, of all that is staked", shown["rtp"]),
        ("House edge, of the opening bet", shown["house edge"]),
        ("Expected profit, in opening bets", number(returns.ev, returns.ev_error, decimals=9)),
        ("Expected stake, in opening bets", shown["expected stake"]),
        ("Variance", shown["variance"]),
        ("Standard deviation", shown["standard deviation"]),
        *((f"Chance of a {name}", shown[name]) for name in _CHANCES),
    ]
    out.print("\nMain bet", style="bold")
    out.print(figures(["", ""], rows))
    if main.kinds:
        kinds = [
            (
                kind.id,
                percent(kind.chance),
                number(kind.returns.ev, kind.returns.ev_error),
                rounded(kind.returns.stake, kind.returns.stake_error, decimals=4),
                rounded(kind.chance * kind.returns.ev, kind.chance * kind.returns.ev_error),
            )
            for kind in main.kinds
        ]
        out.print(
            "", figures(["kind of round", "chance", "expected profit", "stake", "adds"], kinds)
        )
    _print_remarks(warnings(main), [BASES, *method(main)])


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
    print_warnings(warned)
    if said := " ".join(notes):
        console().print(f"\n{said}", style="dim")
