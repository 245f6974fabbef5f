"""From a spreadsheet to the games in it, with whatever is wrong or has to be asked."""

import datetime
from collections.abc import Iterator
from itertools import pairwise

from companion.evening.errors import TooLarge
from companion.evening.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from companion.evening.names import likeness
from companion.files.paper import cells, dates, labels
from companion.files.paper.cells import Grid, Row
from companion.files.paper.columns import Column, Holds, read_columns
from companion.files.paper.lines import Layout, Line
from companion.files.paper.reading import Choices, Reading
from companion.files.paper.results import (
    LOW_WINS,
    MAX_GAME_NAME_LENGTH,
    MAX_SCORE,
    PaperResult,
    own_title,
    plain_title,
)
from companion.files.paper.tables import find_tables
from companion.rules.refusal import Refusal
from companion.rules.seating import MIN_PLAYERS

MAX_RESULTS = 10_000


def read_results(grids: list[Grid], choices: Choices) -> Reading:
    reading = Reading()
    layouts = _layouts(grids, choices)
    reading.sheets = list(dict.fromkeys(layout.table.sheet for layout in layouts if layout.table.sheet))
    layouts = [layout for layout in layouts if layout.table.sheet not in choices.sheets_left_out]
    if sum(len(layout.lines) for layout in layouts) > MAX_RESULTS:
        raise TooLarge("sheet-too-many-games", most=MAX_RESULTS)
    order = _date_order(layouts, choices, reading)
    spellings: dict[str, str] = {}
    for layout in layouts:
        reading.columns += layout.columns
        reading.sum_rows += map(layout.row_name, sorted(layout.sum_rows, key=lambda row: row.number))
        reading.results += _TableReader(layout, choices, reading, order, spellings).results()
    if not reading.results and not reading.faults:
        reading.refuse("sheet-no-results")
    return reading


def _layouts(grids: list[Grid], choices: Choices) -> list[Layout]:
    if not any(grid.rows for grid in grids):
        raise Refusal("sheet-empty")
    people, unwanted = set(map(likeness, choices.people)), set(map(likeness, choices.left_out))
    layouts = [Layout(table, read_columns(table, people, unwanted)) for table in find_tables(grids)]
    layouts = [layout for layout in layouts if layout.lines or layout.column(Holds.UNWANTED)]
    if not layouts:
        raise Refusal("sheet-no-results")
    # Beside a sheet of games, one with no dates holds notes or a summary.
    return [layout for layout in layouts if layout.column(Holds.DATE)] or layouts


def _date_order(layouts: list[Layout], choices: Choices, reading: Reading) -> str:
    """The order of day, month and year. One date such as 23/3 settles it for the whole file."""
    texts = (each.text(line.dated_by, Holds.DATE) for each in layouts for line in each.lines if line.dated_by)
    written = {text: dates.readings(text) for text in dict.fromkeys(texts)}
    fits = {order: sum(order in each for each in written.values()) for order in dates.ORDERS}
    orders = [order for order in dates.ORDERS if fits[order] == max(fits.values())]
    for text, each in written.items():
        meant = {order: each[order] for order in orders if order in each}
        if len(set(meant.values())) > 1:
            reading.doubtful_date = text
            reading.date_orders = meant
            if choices.dates is None:
                reading.refuse("dates-ambiguous", text=text)
            break
    return choices.dates or orders[0]


def _faults_in_columns(layout: Layout) -> Iterator[Refusal]:
    text_columns = [column for column in layout.columns if column.holds == Holds.TEXT]
    if any(labels.heads_players(column.heading) for column in text_columns):
        yield Refusal("sheet-a-row-a-player")
    elif len(layout.people) < MIN_PLAYERS:
        yield Refusal("sheet-too-few-people")
    seen: dict[str, Column] = {}
    for column in layout.people:
        if not likeness(column.heading):
            yield Refusal("column-unnamed", column=column.described)
        elif len(column.heading) > MAX_NAME_LENGTH:
            yield Refusal("column-name-too-long", column=column.described, most=MAX_NAME_LENGTH)
        elif (twin := seen.setdefault(likeness(column.heading), column)) is not column:
            yield Refusal("column-twice", column=twin.described, other=column.described)


class _TableReader:
    """Reads one table's lines, and notes each fault in the reading."""

    def __init__(
        self, layout: Layout, choices: Choices, reading: Reading, order: str, spellings: dict[str, str]
    ) -> None:
        self._layout = layout
        self._choices = choices
        self._reading = reading
        self._order = order
        self._spellings = spellings
        self._game_above = ""
        self._without_year: list[tuple[Row, datetime.date]] = []

    def results(self) -> Iterator[PaperResult]:
        if faults := list(_faults_in_columns(self._layout)):
            for fault in faults:
                self._reading.refuse(fault.code, **fault.facts)
            return
        for line in self._layout.lines:
            date, game, totals = self._date(line), self._game(line.row), self._totals(line.row)
            if date and game and totals:
                yield PaperResult(date, game, self._low_wins(line.row, game), totals)
        self._check_guessed_years()

    def _refuse_cell(self, code: str, row: Row, column: Column | None, **facts: object) -> None:
        assert column is not None
        place = {"row": self._layout.row_name(row), "column": column.described}
        self._reading.refuse(code, **place, text=row.cells.get(column.position, ""), **facts)

    def _date(self, line: Line) -> datetime.date | None:
        column = self._layout.column(Holds.DATE)
        if column is None:
            self._need("date", self._choices.date, "dates-missing")
            return self._choices.date
        if line.dated_by is None:
            self._refuse_cell("cell-date-missing", line.row, column)
            return None
        written = dates.readings(self._layout.text(line.dated_by, Holds.DATE)).get(self._order)
        if written is None:
            self._refuse_cell("cell-not-a-date", line.dated_by, column)
            return None
        year = written.year or line.year or self._chosen_year()
        if not year:
            return None
        date = written.in_year(year)
        if date is None:
            self._refuse_cell("cell-not-a-date", line.dated_by, column)
        elif written.year is None:
            self._without_year.append((line.dated_by, date))
        return date

    def _chosen_year(self) -> int | None:
        self._need("year", self._choices.year, "year-missing")
        return self._choices.year

    def _check_guessed_years(self) -> None:
        """Where January follows December, dates without a year are not all in the same one."""
        half_a_year = datetime.timedelta(days=183)
        for (_row, earlier), (row, later) in pairwise(self._without_year):
            if earlier - later > half_a_year and earlier.year == later.year:
                self._refuse_cell("cell-year-unclear", row, self._layout.column(Holds.DATE))

    def _need(self, choice: str, given: object, code: str) -> None:
        self._reading.needs.add(choice)
        if not given:
            self._reading.refuse(code)

    def _game(self, row: Row) -> str:
        written = self._layout.text(row, Holds.GAME)
        if len(written) > MAX_GAME_NAME_LENGTH:
            self._refuse_cell(
                "cell-game-too-long", row, self._layout.column(Holds.GAME), most=MAX_GAME_NAME_LENGTH
            )
            return ""
        if cells.is_ditto(written):
            written = self._game_above
        sheet = own_title(self._layout.table.sheet)
        game = written or (sheet if sheet in LOW_WINS else "")
        if not game:
            game = self._choices.game or self._game_above
            self._need("game", game, "game-missing")
        self._game_above = game
        title = own_title(game)
        return self._spellings.setdefault(plain_title(title), title)

    def _low_wins(self, row: Row, game: str) -> bool:
        written = labels.low_wins(self._layout.text(row, Holds.DIRECTION))
        if written is not None:
            return written
        if game in LOW_WINS:
            return LOW_WINS[game]
        if game not in self._reading.undirected_games:
            self._reading.undirected_games.append(game)
        return self._choices.low_wins_by_game.get(game, self._choices.low_wins)

    def _totals(self, row: Row) -> dict[str, int]:
        """Empty if something in the row is wrong."""
        written = self._layout.scores(row)
        totals = {}
        for column, text in written.items():
            number = cells.number(text)
            if number is None or number != int(number):
                self._refuse_cell("cell-not-a-score", row, column)
            elif abs(number) > MAX_SCORE:
                self._refuse_cell("cell-score-too-large", row, column, most=MAX_SCORE)
            else:
                totals[column.heading] = int(number)
        if len(totals) < len(written):
            return {}
        if len(totals) < MIN_PLAYERS:
            self._refuse_cell("cell-lone-score", row, next(iter(written)))
            return {}
        if len(totals) > MAX_PLAYERS:
            self._reading.refuse("row-too-many-people", row=self._layout.row_name(row), most=MAX_PLAYERS)
            return {}
        return totals
