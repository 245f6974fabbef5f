"""Reading old results from a spreadsheet as people keep one: a game a row, a person a column.

Nothing here touches the database. The steps are `grids` (bytes to cells), `tables` (where each table is),
`columns` (what each holds), `lines` (which rows are games) and `reader` (those rows to results).
docs/old-results.md says what is understood.
"""
