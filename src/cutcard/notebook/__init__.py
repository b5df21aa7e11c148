"""The lab's tools for a notebook. These names are public API, described in `docs/library.md`.

They stand apart from `cutcard`, which can then be imported without waiting for numba.
"""

from cutcard.notebook.design import Design
from cutcard.notebook.results import Counted, CountReport, Estimate, MainReturn, PayTable

__all__ = ["CountReport", "Counted", "Design", "Estimate", "MainReturn", "PayTable"]
