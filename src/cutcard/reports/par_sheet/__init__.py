"""A game's rules and figures, as a page or a workbook."""
