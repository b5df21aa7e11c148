"""Turns the findings of the studies into the notebook's results."""

from collections.abc import Iterable
from math import inf, nan

from cutcard.notebook.results import Counted, CountReport, Estimate, PayTable
from cutcard.reports.countability import verdict
from cutcard.rules import wording
from cutcard.simulation.ratios import Figure
from cutcard.studies.countability.findings import Countability, Depth
from cutcard.studies.countability.tags import card_groups, named_tags
from cutcard.studies.paytables import Priced


def estimate(figure: Figure) -> Estimate:
    value, error = figure
    return Estimate(nan if value is None else value, inf if error is None else error)


def pay_table(priced: Priced, assumptions: Iterable[str]) -> PayTable:
    paid = {line.name: line.probability for line in priced.returns.lines}
    return PayTable(
        name=priced.table.name,
        odds={line: str(odds) for line, odds in priced.table.odds.items()},
        chances={line: paid.get(line, 0.0) for line in priced.table.odds},
        decks=priced.decks,
        edge=priced.edge,
        hit_rate=priced.returns.hit_rate,
        volatility=priced.returns.standard_deviation,
        top_prize=str(priced.top_prize),
        warnings=(*priced.table.notes, *priced.warnings),
        assumptions=tuple(assumptions),
    )


def count_report(found: Countability) -> CountReport:
    removal, said = found.counted.removal, verdict(found)
    tags = found.count.tags if found.count else None
    return CountReport(
        effects_of_removal={name: removal[place] for name, place in card_groups([removal]).items()},
        tags=dict(named_tags(tags)) if tags else {},
        correlation=found.correlation,
        upcards=found.upcards,
        penetrations=tuple(map(_counted, found.depths)),
        verdict="\n".join([said.headline, *said.reasons, *(f"- {step}" for step in said.advice)]),
        assumptions=tuple(wording.assumptions(found.game, found.bet)),
    )


def _counted(depth: Depth) -> Counted:
    made, _, win = depth.counter
    return Counted(depth.penetration, depth.trigger, estimate(made), estimate(win))
