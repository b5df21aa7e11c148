"""A study of countability in words and tables, for the terminal and for the lab."""

from cutcard.reports.countability.risk import Risk
from cutcard.reports.countability.tables import extent, sections
from cutcard.reports.countability.verdicts import Verdict, verdict

__all__ = ["Risk", "Verdict", "extent", "sections", "verdict"]
