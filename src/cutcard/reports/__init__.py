"""Par sheets and strategy charts, as HTML and as spreadsheets."""
