"""Can a bet be counted? Its effects of removal, a count made from them, and what that wins."""

from cutcard.studies.countability.counter import Counter
from cutcard.studies.countability.findings import Countability, Depth, Takings
from cutcard.studies.countability.plan_file import plan_text
from cutcard.studies.countability.study import countability
from cutcard.studies.countability.tags import read_tags

__all__ = ["Countability", "Counter", "Depth", "Takings", "countability", "plan_text", "read_tags"]
