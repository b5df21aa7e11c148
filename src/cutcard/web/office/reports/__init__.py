"""The reports, as a page, as JSON and as spreadsheets."""
