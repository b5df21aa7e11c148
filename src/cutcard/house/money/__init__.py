"""The ledger, and the totals and limits that follow from it."""
