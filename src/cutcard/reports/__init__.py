"""Par sheets, strategy charts and simulation reports, as HTML and as spreadsheets."""
