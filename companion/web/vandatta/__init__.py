"""Vändåtta's own part of the pages. `companion.web.games` says what each module offers."""
