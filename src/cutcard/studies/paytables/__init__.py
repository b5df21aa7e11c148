"""Pay tables: reading them as people keep them, pricing them, fitting them, and writing them."""

from cutcard.studies.paytables.fitting import fit_odds
from cutcard.studies.paytables.paytable_odds import PaytableOdds, table_in_use, with_table
from cutcard.studies.paytables.pricing import Priced, price_table
from cutcard.studies.paytables.reader.reading import read_file, read_tables

__all__ = [
    "PaytableOdds",
    "Priced",
    "fit_odds",
    "price_table",
    "read_file",
    "read_tables",
    "table_in_use",
    "with_table",
]
