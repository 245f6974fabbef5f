"""Finding the tables in a sheet: each is a row of headings, and the rows below it."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.files.paper import cells, dates, labels
from companion.files.paper.cells import Grid, Row

_FEWEST_HEADINGS = 2


class ScoreTable(NamedTuple):
    sheet: str
    """The sheet's name, where the file has several."""
    titles: list[str]
    """What is written above the headings, after the sheet's name."""
    headings: dict[int, str]
    rows: list[Row]


def find_tables(grids: list[Grid]) -> Iterator[ScoreTable]:
    """A sheet has several where the headings come again, as they may for each year."""
    for grid in grids:
        starts = _heading_rows(grid.rows)
        for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
            titles = [grid.name, *_titles_above(grid.rows, start)]
            sheet = grid.name if len(grids) > 1 else ""
            yield ScoreTable(sheet, titles, _headings(grid.rows, start), grid.rows[start + 1 : end])


def count_numbers(row: Row) -> int:
    return sum(cells.number(text) is not None for text in row.cells.values())


def _heading_rows(rows: list[Row]) -> list[int]:
    first = next((position for position, row in enumerate(rows) if _has_date_heading(row)), None)
    if first is None:
        first = _above_first_scores(rows)
    if first is None:
        return []
    later = enumerate(rows[first + 1 :], first + 1)
    return [first, *(position for position, row in later if _heads_again(row, rows[first]))]


def _heads_again(row: Row, first: Row) -> bool:
    """The people may be others this time, or in another order."""
    if count_numbers(row) or any(map(dates.is_date, row.cells.values())):
        return False
    in_common = set(row.cells.values()) & set(first.cells.values())
    return _has_date_heading(row) or len(in_common) > _FEWEST_HEADINGS


def _has_date_heading(row: Row) -> bool:
    texts = row.cells.values()
    if len(texts) < _FEWEST_HEADINGS or not any(map(labels.heads_dates, texts)):
        return False
    # "Datum: 2025-01-05" above the table is no heading, nor is a game whose note mentions a date.
    return not any(map(dates.is_date, texts)) and count_numbers(row) < len(texts) - count_numbers(row)


def _above_first_scores(rows: list[Row]) -> int | None:
    nearest = None
    for position, row in enumerate(rows):
        if count_numbers(row) >= _FEWEST_HEADINGS and nearest is not None:
            return nearest
        names = {text for text in row.cells.values() if _could_be_a_name(text)}
        if len(names) >= _FEWEST_HEADINGS and not any(map(dates.is_date, row.cells.values())):
            nearest = position
    return None


def _could_be_a_name(text: str) -> bool:
    return not cells.is_blank(text) and cells.number(text) is None


def _headings(rows: list[Row], start: int) -> dict[int, str]:
    """Under a heading such as "Poäng" that spans several columns, the names are in the next row."""
    headings = rows[start].cells
    for below in rows[start + 1 : start + 2]:
        texts = list(below.cells.values())
        only_names = all(_could_be_a_name(text) and not dates.is_date(text) for text in texts)
        fills_gaps = not below.cells.keys() <= headings.keys()
        if only_names and fills_gaps and len(set(texts)) == len(texts) >= _FEWEST_HEADINGS:
            return headings | below.cells
    return headings


def _titles_above(rows: list[Row], start: int) -> list[str]:
    titles: list[str] = []
    for row in reversed(rows[max(start - 5, 0) : start]):
        if count_numbers(row) >= _FEWEST_HEADINGS:
            break
        titles = [*row.cells.values(), *titles]
    return titles
