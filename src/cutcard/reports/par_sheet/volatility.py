"""How each bet swings: its volatility index, a full table's deviation, and bands for its return."""

from collections.abc import Iterator, Mapping
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.par_sheet.tables import Amount, Row, Table, percent
from cutcard.rules.errors import listed
from cutcard.rules.game import INSURANCE, MAIN
from cutcard.studies.cross_check.study import FULL_TABLE, is_alike_at_every_seat
from cutcard.studies.return_bands import flat_bands

CONFIDENCES = (0.9, 0.95, 0.99)
BANDS_NOTE = (
    "A band holds the RTP of one seat that makes the same bet so many times, with at least the "
    "chance at the head of its columns. Its ends are percentiles of the sum of that many results, "
    "from the bet's whole distribution, so a bet with long odds has a lopsided band. The main "
    "bet's is the net result as a share of the expected stake, plus 100%, at best play."
)
_DECIMALS = {10**3: 1, 10**4: 2, 10**5: 2, 10**6: 2, 10**7: 3, 10**8: 3}  # By number of rounds.


class _Bet(NamedTuple):
    id: str
    name: str
    deviation: Amount
    nets: Floats
    chances: Floats
    stake: float = 1.0  # On average, for an opening bet of 1.


def _bets(sheet: ParSheet) -> Iterator[_Bet]:
    main, results, name = sheet.main, sheet.frequencies.results, sheet.game.bet_name
    deviation = Amount(main.standard_deviation, decimals=3, error=main.standard_deviation_error)
    nets = np.array(results.keys)
    yield _Bet(MAIN, name(MAIN), deviation, nets, results.rates, main.returns.stake)
    others = {INSURANCE: sheet.insurance.returns} if sheet.insurance else {}
    for id, its in (others | {odds.id: odds.returns for odds in sheet.side_bets}).items():
        deviation = Amount(its.standard_deviation, decimals=3, error=its.standard_deviation_error)
        nets, chances = map(np.array, its.results)
        yield _Bet(id, name(id), deviation, nets, chances)


def _times(amount: Amount, factor: float) -> Amount:
    return amount._replace(value=factor * amount.value, error=factor * amount.error)


def volatility_index(sheet: ParSheet, live: Mapping[str, str | None] = {}) -> Table:
    """`live` has a workbook's formula for a bet's standard deviation."""
    scores = {tail: NormalDist().inv_cdf(tail) for tail in ((1 + c) / 2 for c in CONFIDENCES)}
    rows = []
    for bet in _bets(sheet):
        indexes = (
            _times(bet.deviation, score)._replace(formula=f"NORMSINV({tail:g})*B{{row}}")
            for tail, score in scores.items()
        )
        rows.append(Row(bet.name, [bet.deviation._replace(formula=live.get(bet.id)), *indexes]))
    headings = "Bet", "Standard deviation", *(f"Index, {each:.0%}" for each in CONFIDENCES)
    factors = listed((f"{score:.3f}" for score in scores.values()), "and")
    note = (
        f"The index is the standard deviation times {factors}, for each unit of the opening bet. "
        "After very many rounds, the result lies within the index ÷ √rounds of the EV with that "
        "chance. The bands below hold for fewer rounds too."
    )
    return Table("Volatility index", headings, rows, [note])


def full_table(sheet: ParSheet) -> Table | None:
    """None for a game with one seat."""
    if (seats := sheet.game.seats) == 1:
        return None
    rows, simulated = [], sheet.cross_check.full_table
    for bet in _bets(sheet):
        alone, cells = bet.deviation, list[Amount | str]()
        if is_alike_at_every_seat(sheet.game, bet.id):
            cells = [_times(alone, seats), Amount(1, decimals=0), "exact"]
        elif (found := simulated.get(bet.id)) and found.value is not None:
            whole = Amount(found.value, decimals=3, error=found.error or 0)
            cells = [whole, _correlation(alone, whole, seats), "simulated"]
        cells, check = cells or ["", "", "not simulated"], sheet.check(bet.id, FULL_TABLE)
        rows.append(Row(bet.name, [alone, _times(alone, sqrt(seats)), *cells], check))
    headings = "Bet", "One seat", f"{seats} seats, if independent", f"{seats} seats, one dealer"
    note = (
        f"The standard deviation of a round's net result, when each of the {seats} seats has a "
        "player who bets 1. They face one dealer, and a bet on the dealer's cards alone wins or "
        "loses at every seat together. Insurance and a bet placed after the deal are for the "
        "rounds in which they can be made."
    )
    return Table("A full table", (*headings, "Seats' correlation", "Method"), rows, [note])


def _correlation(alone: Amount, whole: Amount, seats: int) -> Amount | str:
    if not (alone.value and whole.value):
        return ""
    ratio = (whole.value / alone.value) ** 2 / seats
    error = 2 * ratio * np.hypot(whole.error / whole.value, alone.error / alone.value)
    return Amount((ratio - 1) / (seats - 1), error=error / (seats - 1))


def bands(sheet: ParSheet) -> Iterator[Table]:
    headings = "Rounds", *(f"{each:.0%}: {end}" for each in CONFIDENCES for end in ("from", "to"))
    for bet in _bets(sheet):
        rows = []
        for rounds, decimals in _DECIMALS.items():
            nets = np.ravel(flat_bands(bet.nets, bet.chances, rounds, CONFIDENCES))
            rtps = 1 + nets / (rounds * bet.stake)
            rows.append(Row(f"{rounds:,}", [percent(rtp, decimals=decimals) for rtp in rtps]))
        rough = "These rest on sampled figures, so their last digits are not sure."
        yield Table(
            f"{bet.name}: bands for the RTP", headings, rows, [rough] * bool(bet.deviation.error)
        )
