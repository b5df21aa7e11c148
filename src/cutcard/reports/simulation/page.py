"""A simulation's report, as one HTML file that needs nothing else."""

from importlib.metadata import version

from cutcard.reports.html import rendered
from cutcard.reports.simulation import words
from cutcard.reports.simulation.plots import plots_of
from cutcard.reports.simulation.sections import sections
from cutcard.rules import wording
from cutcard.simulation.findings import Findings


def render_simulation(findings: Findings, rules_hash: str) -> bytes:
    scenario = findings.run.scenario
    return rendered(
        "simulation.html",
        game=scenario.game,
        rules_hash=rules_hash,
        extent=words.extent(findings),
        conditions=[*words.conditions(scenario), *wording.assumptions(scenario.game)],
        warnings=words.warnings(findings),
        sections=sections(findings),
        plots=plots_of(findings),
        rules=wording.table_rules(scenario.game),
        identity=[("Rules hash", rules_hash), ("Simulated by", f"cutcard {version('cutcard')}")],
    )
