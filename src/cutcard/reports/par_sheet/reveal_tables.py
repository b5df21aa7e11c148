"""The play behind the return of a game with multiplier cards, with examples."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cutcard.reports import numbers
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.par_sheet.tables import Amount, Row, Table, percent
from cutcard.rules.errors import counted
from cutcard.rules.multipliers import Reveal
from cutcard.studies.reveal_plays import RevealExample

TITLE = "How a reveal changes the chart"
NOTES = (
    "Best play is a different chart for every reveal, and it also goes by which multiplier cards "
    "the hand holds. Each example lists the first decisions that gain most by leaving the chart. "
    "A hand that is not said to hold a multiplier card holds none. A card is written with its "
    "multiplier: 7h:3 is the 7 of hearts at ×3.",
    "A gain is in opening bets, and takes both moves to be followed by best play, as the advise "
    "command gives them. The rest of a reveal's gain comes from later decisions.",
)
_SHOWN = 4


def play_assumed(sheet: ParSheet) -> str | None:
    """For beside the returns."""
    if not sheet.examples:
        return None
    strategy = sheet.strategy
    said = (
        "The main bet's figures assume the best play for each reveal. A player who ignores the "
        f"multiplier cards gets {numbers.percent(strategy.by_chart.rtp, decimals=2)} by the best "
        "single chart"
    )
    if basic := strategy.by_basic_strategy:
        said += f", and {numbers.percent(basic.rtp, decimals=2)} by ordinary basic strategy"
    return f"{said}."


def examples(sheet: ParSheet) -> Iterator[Table]:
    headings = "Hand", "Against", "The chart", "Best play", "Gain each time", "Gain a round"
    for example in sheet.examples:
        rows = [
            Row(
                each.hand + f" with {_cards(each.holds)}" * bool(each.holds),
                [
                    _runs(each.against, sheet.strategy.chart.columns),
                    str(each.by_chart),
                    str(each.best),
                    Amount(each.gain, decimals=3),
                    percent(each.gain * each.chance, decimals=3),
                ],
            )
            for each in example.departures[:_SHOWN]
        ]
        if rest := example.departures[_SHOWN:]:
            gain = percent(sum(each.gain * each.chance for each in rest), decimals=3)
            rows.append(Row(counted(len(rest), "other change"), ["", "", "", "", gain]))
        yield Table(
            f"{_cards(example.reveal)} ({example.kind})", headings, rows, [_outcome(example)]
        )


def _cards(reveal: Reveal) -> str:
    return " ".join(map(str, reveal))


def _runs(places: Sequence[int], columns: Sequence[str]) -> str:
    """Such as `2–6, A`."""
    runs = groupby(enumerate(places), key=lambda each: each[1] - each[0])
    names = ([columns[place] for _, place in run] for _, run in runs)
    return ", ".join("–".join(dict.fromkeys((run[0], run[-1]))) for run in names)


def _outcome(example: RevealExample) -> str:
    evs = example.best_ev, example.chart_ev, example.best_ev - example.chart_ev
    best, chart, gain = (numbers.percent(ev, decimals=3).replace("-", "−") for ev in evs)
    same = "" if example.departures else " No first decision changes."
    return f"EV {best} at best play and {chart} by the chart: a gain of {gain} a round.{same}"
