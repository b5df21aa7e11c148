"""The main bet's distribution of results, the odds of its top award, and insurance."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from cutcard.maths.reveals.frequencies import Rate, Span
from cutcard.maths.side_bets.analysis import Returns
from cutcard.maths.side_bets.insurance import InsuranceOdds
from cutcard.reports import numbers
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.par_sheet.spans import result_spans, top_multiplier, top_spans
from cutcard.reports.par_sheet.tables import Amount, Row, Table, chance_and_odds, percent
from cutcard.rules.game import INSURANCE, MAIN, Game
from cutcard.rules.main_bet.moves import surrenders_early
from cutcard.rules.odds import EVEN_MONEY
from cutcard.rules.wording.table import insurance_rule
from cutcard.studies.cross_check.checks import Part, line_name
from cutcard.studies.cross_check.study import OFFERED

_TENS = ("No ten-value card", "One ten-value card", "Two ten-value cards")


def method(is_sampled: bool, is_approximate: bool = False) -> str:
    """Of a calculated figure, in a word or two."""
    words = ["sampled"] * is_sampled + ["approximate"] * is_approximate
    return ", ".join(words) or "exact"


def distribution(sheet: ParSheet) -> Table:
    results, rows = sheet.frequencies.results, []
    nets = np.array(results.keys)
    for name, span in result_spans(results).items():
        within = np.array(list(map(span.holds, nets)))
        adds = results.total(nets * within)
        cells = *_of_result(sheet, results.total(within)), percent(*adds)
        rows.append(Row(name, cells, sheet.check(MAIN, name, Part.RESULT)))
    every = chance_and_odds(results.rates.sum())[0]
    ev = percent(results.rates @ nets, sheet.main.returns.ev_error)
    rows.append(Row("Any result", (every, "", ev), is_total=True))
    headings = "Net result", "Probability", "One in", "Adds to EV"
    return Table("Distribution of results", headings, rows, list(distribution_notes(sheet)))


def _of_result(sheet: ParSheet, rate: Rate) -> tuple[Amount, Amount]:
    """Odds that are approximate get about three digits."""
    chance, odds = chance_and_odds(*rate)
    doubt = rate.value / 200 if sheet.approximates_splits else 0
    return chance, odds._replace(error=max(rate.error, doubt))


def distribution_notes(sheet: ParSheet) -> Iterator[str]:
    results = sheet.frequencies.results
    nets = np.array(results.keys)
    square = results.total((nets - results.rates @ nets) ** 2)
    deviation = sqrt(square.value)
    shown = numbers.number(deviation, deviation and square.error / (2 * deviation), 3)
    yield (
        "A result is what one seat wins or loses in a round at best play, in opening bets, with "
        "its doubles and splits and no insurance. These results have a standard deviation of "
        f"{shown}."
    )
    if sheet.approximates_splits:
        yield (
            "Rounds without a split are counted exactly. Those with one are approximate: their "
            "hands are taken to be independent once the dealer's result is known, and their "
            "chances are then moved slightly to give the exact EV. A rare result that only a split "
            "can bring may be out by several percent of itself, and by more with few decks."
        )
    if square.error:
        yield (
            "A kind of round that shows several cards is estimated from a sample of reveals, each "
            "corrected by the exact figures of its single cards, and then moved to the kind's EV. "
            "A result that needs several particular cards may be missing."
        )
    yield "Results rarer than one in 10¹⁵ are left out."


def top_award(sheet: ParSheet) -> Table:
    found, times = sheet.frequencies, top_multiplier(sheet.game, sheet.reveal)
    rows = list(_top_multiplier(sheet, times) if times else _top_lines(sheet))
    for name, span in top_spans(found.results, times).items():
        rate = found.results.of(span.holds)
        cells = *_of_result(sheet, rate), method(rate.error > 0, sheet.approximates_splits)
        rows.append(Row(f"A round nets {name}", cells, sheet.check(MAIN, name, Part.RESULT)))
    note = (
        "At best play, and out of all rounds. An award to a hand is counted in hands a round, "
        "since a split can bring it twice. The largest possible win, by any play, has its own "
        "section."
    )
    return Table("Odds of the top award", ("Award", "A round", "One in", "Method"), rows, [note])


def _top_multiplier(sheet: ParSheet, times: float) -> Iterator[Row]:
    """A row for each kind of round that can reach it, since only some are exact."""
    paid, award = sheet.frequencies.multipliers, f"A hand is paid ×{times:,g} or more"
    if not (sheet.main.kinds and (multipliers := sheet.game.multipliers)):
        exact = *chance_and_odds(*paid.of(Span(times).holds)), method(False)
        yield Row(award, exact, sheet.check(MAIN, "", Part.MULTIPLIER))
        return
    kinds = enumerate(multipliers.rounds[each.id] for each in sheet.main.kinds)
    for place, kind in sorted(kinds, key=lambda each: each[1].cards):
        if kind.cards and kind.cards * max(multipliers.values(kind)) >= times:
            rate = paid.in_kind(place).of(Span(times).holds)
            cells = chance_and_odds(*rate) if rate.value or kind.cards == 1 else ("none found", "")
            id = sheet.main.kinds[place].id
            check = sheet.check(MAIN, id, Part.MULTIPLIER)
            yield Row(f"{award} ({kind.name or id})", (*cells, method(kind.cards > 1)), check)


def _top_lines(sheet: ParSheet) -> Iterator[Row]:
    lines = sheet.frequencies.lines
    best = max((odds for _, odds in lines.keys), default=EVEN_MONEY)
    for line in (line for line in lines.keys if line[1] == best > EVEN_MONEY):
        rate, name = lines.of(line.__eq__), line_name(*line)
        cells = *chance_and_odds(*rate), method(rate.error > 0)
        yield Row(name, cells, sheet.check(MAIN, name, Part.HANDS))


def insurance_notes(game: Game, odds: InsuranceOdds) -> Iterator[str]:
    yield insurance_rule(game)
    if surrenders_early(game):
        yield "The figures are for a seat that has not surrendered."
    added = numbers.percent(-odds.offered * odds.returns.ev / 2)
    yield (
        "The figures are exact, for a fresh shoe, and for each unit of insurance. Taking it every "
        f"time would add {added} of the opening bet to the house edge; the main bet's figures "
        "leave it out."
    )


def insurance_by_cards(sheet: ParSheet, odds: InsuranceOdds) -> Table:
    rows = [
        Row(
            _TENS[tens],
            [percent(its.hit_rate), percent(its.rtp), percent(-its.ev)],
            sheet.check(INSURANCE, str(tens), Part.TENS),
        )
        for tens, its in odds.by_tens.items()
    ]
    headings = "The seat holds", "Hit rate", "RTP", "House edge"
    return Table("Insurance by the seat's cards", headings, rows, simulated="Simulated hit rate")


def bet_figures(returns: Returns, offered: float | None = None) -> dict[str, Amount]:
    """Of a side bet or of insurance, by the names that their checks have."""
    return ({} if offered is None else {OFFERED: percent(offered)}) | {
        "RTP": percent(returns.rtp, returns.ev_error),
        "House edge": percent(-returns.ev, returns.ev_error),
        "Hit rate": percent(returns.hit_rate, returns.hit_rate_error),
        "Standard deviation": Amount(
            returns.standard_deviation, error=returns.standard_deviation_error
        ),
    }
