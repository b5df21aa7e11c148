"""How large a file of pay tables may be."""

from cutcard.studies.sheets.cells import SheetLimits

LIMITS = SheetLimits("pay tables", rows=500, cells=5_000)
MAX_TABLES = 50
