"""Pay tables: reading them as people keep them, pricing them, fitting them, and writing them."""

from cutcard.studies.paytables.fitting import Fitted, fit_odds
from cutcard.studies.paytables.pricing import Priced, appraise
from cutcard.studies.paytables.reading import Reading, read_file, read_with_notes
from cutcard.studies.paytables.table import Table, table_in_use
from cutcard.studies.paytables.writing import with_table

__all__ = [
    "Fitted",
    "Priced",
    "Reading",
    "Table",
    "appraise",
    "fit_odds",
    "read_file",
    "read_with_notes",
    "table_in_use",
    "with_table",
]
