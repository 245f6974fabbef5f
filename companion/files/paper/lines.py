"""Which rows of a table are games, and the date that each belongs to."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from companion.files.paper import cells, dates, labels
from companion.files.paper.cells import Row
from companion.files.paper.columns import Column, Holds
from companion.files.paper.tables import ScoreTable


class Line(NamedTuple):
    """A row that stands for a game."""

    row: Row
    dated_by: Row | None
    """The row whose date it has: itself, or the nearest above with something in the date column."""
    year: int | None
    """For a date that is written without one."""


class Layout:
    """A table with its columns known."""

    def __init__(self, table: ScoreTable, columns: list[Column]) -> None:
        self.table = table
        self.columns = columns
        self.people = [column for column in columns if column.holds == Holds.SCORES]
        self._years = next((column for column in columns if labels.heads_years(column.heading)), None)
        self._by_content = {column.holds: column for column in reversed(columns)}
        self.sum_rows: list[Row] = []
        self.lines = self._without_unlabelled_sums(list(self._lines()))

    def column(self, holds: Holds) -> Column | None:
        return self._by_content.get(holds)

    def text(self, row: Row, holds: Holds) -> str:
        column = self.column(holds)
        text = row.cells.get(column.position, "") if column else ""
        return "" if cells.is_blank(text) else text

    def scores(self, row: Row) -> dict[Column, str]:
        """What is written for those who were there."""
        written = {column: row.cells.get(column.position, "") for column in self.people}
        return {column: text for column, text in written.items() if not cells.is_blank(text)}

    def row_name(self, row: Row) -> str:
        return f"{row.number} ({self.table.sheet})" if self.table.sheet else str(row.number)

    def _lines(self) -> Iterator[Line]:
        with_numbers = [row.number for row in self.table.rows if self._numbers(row)]
        year = next(filter(None, map(dates.year_in, reversed(self.table.titles))), None)
        dated_by = None
        for row in self.table.rows if with_numbers else ():
            date = self.text(row, Holds.DATE)
            has_date = bool(dates.readings(date))
            year = self._year_on(row) or year
            if self._is_labelled_sum(row, has_date):
                self.sum_rows.append(row)
                continue
            among_games = not date and with_numbers[0] < row.number < with_numbers[-1] and len(row.cells) > 1
            is_game = self._numbers(row) or (self.scores(row) and (has_date or among_games))
            # A date that cannot be read is kept too, so that the games below it are not put on another day.
            if not cells.is_ditto(date) and (has_date or (date and (is_game or _has_digit(date)))):
                dated_by = row
            if is_game and not self._is_year_alone(row):
                yield Line(row, dated_by, year)

    def _numbers(self, row: Row) -> dict[Column, Decimal]:
        found = {column: cells.number(text) for column, text in self.scores(row).items()}
        return {column: number for column, number in found.items() if number is not None}

    def _year_on(self, row: Row) -> int | None:
        if len(row.cells) == 1 and not dates.readings(*row.cells.values()):
            return dates.year_in(*row.cells.values())
        return dates.year_in(row.cells.get(self._years.position, "")) if self._years else None

    def _is_year_alone(self, row: Row) -> bool:
        return len(row.cells) == 1 and self._year_on(row) is not None

    def _is_labelled_sum(self, row: Row, has_date: bool) -> bool:
        if labels.says_only_sum(self.text(row, Holds.GAME)):
            return True
        if has_date:
            return False
        if labels.mentions_sum(self.text(row, Holds.DATE)):
            return True
        return any(
            labels.says_only_sum(text) or text.upper().startswith("=SUM(") for text in row.cells.values()
        )

    def _without_unlabelled_sums(self, lines: list[Line]) -> list[Line]:
        """A row with no date that ends an evening, and adds up that evening, its section or the table."""
        games: list[Line] = []
        evening, section, whole = _Sum(), _Sum(), _Sum()
        labelled = {row.number for row in self.sum_rows}
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            numbers = self._numbers(line.row)
            if line.dated_by is line.row and (not games or self._date_of(games[-1]) != self._date_of(line)):
                evening = _Sum()
            if line.row.number - 1 in labelled:
                section = _Sum()
            is_bare = line.dated_by is not line.row and not self.text(line.row, Holds.GAME)
            ends_evening = following is None or following.dated_by is not line.dated_by
            is_last_but_one = following is lines[-1] and whole.matches(self._numbers(following.row))
            adds_up = any(each.matches(numbers) for each in (evening, section, whole))
            if is_bare and (ends_evening or is_last_but_one) and adds_up:
                self.sum_rows.append(line.row)
                section = _Sum()
                continue
            games.append(line)
            for each in (evening, section, whole):
                each.add(numbers)
        return games

    def _date_of(self, line: Line) -> str:
        return self.text(line.dated_by, Holds.DATE) if line.dated_by else ""


def _has_digit(text: str) -> bool:
    return any(char.isdecimal() for char in text)


class _Sum:
    def __init__(self) -> None:
        self._rows = 0
        self._totals: dict[Column, Decimal] = defaultdict(Decimal)

    def add(self, numbers: dict[Column, Decimal]) -> None:
        # A row of zeros changes no sum, so the row after it would pass for one.
        self._rows += any(numbers.values())
        for column, number in numbers.items():
            self._totals[column] += number

    def matches(self, numbers: dict[Column, Decimal]) -> bool:
        """One row's "sum" is just another game with the same result."""
        columns = numbers.keys() | self._totals.keys()
        return self._rows > 1 and all(
            numbers.get(column, 0) == self._totals.get(column, 0) for column in columns
        )
