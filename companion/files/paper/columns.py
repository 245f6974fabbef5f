"""What each column of a table holds."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.evening.names import likeness
from companion.files.paper import cells, dates, labels
from companion.files.paper.cells import Row
from companion.files.paper.tables import ScoreTable, count_numbers

# With fewer rows, someone's scores could look like sums or numbering by chance.
_ROWS_TO_TELL_SUMS = 3
_ROWS_TO_TELL_NUMBERING = 5
# "12 p", "55*" and "=20+5" are refused as scores, but they show that the column is someone's.
_MEANT_AS_A_SCORE = re.compile(r"[-−–]?\d+ ?(p|pts?|poäng|points?|[*!?]+)\.?|=[-+\d ]+", re.IGNORECASE)

Numbers = list[Decimal | None]


class Holds(StrEnum):
    DATE = "date"
    GAME = "game"
    DIRECTION = "direction"
    SCORES = "scores"
    NUMBERING = "numbering"
    SUMS = "sums"
    TEXT = "text"
    UNWANTED = "unwanted"
    """Left out because the reader was told to."""


LEFT_OUT = (Holds.NUMBERING, Holds.SUMS, Holds.TEXT, Holds.UNWANTED)


class Column(NamedTuple):
    position: int
    heading: str
    holds: Holds

    @property
    def name(self) -> str:
        return self.heading or cells.letter(self.position)

    @property
    def described(self) -> str:
        """Such as "C (Bo)"."""
        letter = cells.letter(self.position)
        return f"{letter} ({self.heading})" if self.heading else letter


def read_columns(table: ScoreTable, people: Collection[str], unwanted: Collection[str]) -> list[Column]:
    """The columns that hold something. `people` and `unwanted` are headings, each as its `likeness`."""
    rows = [row for row in table.rows if count_numbers(row) and not _says_sum(row)]
    filled = _filled_cells(rows)
    people = {*people, *map(likeness, _people_in_own_export(table.headings))}
    # A date may stand on a row of its own, above that evening's games.
    date = _date_column(table.headings, _filled_cells(table.rows))
    columns = [] if date is None else [Column(date, table.headings.get(date, ""), Holds.DATE)]
    for position in filled.keys() - {date}:
        heading = table.headings.get(position, "")
        if likeness(heading or cells.letter(position)) in unwanted:
            holds = Holds.UNWANTED
        else:
            holds = _holds(heading, filled[position], is_person=likeness(heading) in people)
        columns.append(Column(position, heading, holds))
    for position in _notes_beside_no_game(table, date) - filled.keys():
        columns.append(Column(position, table.headings[position], Holds.TEXT))
    return _without_worked_out(sorted(columns), rows, people)


def _notes_beside_no_game(table: ScoreTable, date: int | None) -> set[int]:
    """The columns that say something about a date with no scores, such as why nobody played."""
    dated = [row for row in table.rows if date is not None and dates.is_date(row.cells.get(date, ""))]
    return (_filled_cells(dated).keys() & table.headings.keys()) - {date}


def _people_in_own_export(headings: dict[int, str]) -> list[str]:
    """The app's own spreadsheet has the date, the game and who wins, and then only people."""
    return list(headings.values())[3:] if labels.heads_direction(headings.get(2, "")) else []


def _says_sum(row: Row) -> bool:
    texts = row.cells.values()
    return any(map(labels.says_only_sum, texts)) and not any(map(dates.is_date, texts))


def _filled_cells(rows: list[Row]) -> dict[int, list[str]]:
    filled: dict[int, list[str]] = {}
    for row in rows:
        for position, text in row.cells.items():
            if not cells.is_blank(text):
                filled.setdefault(position, []).append(text)
    return filled


def _mostly(texts: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) >= len(texts)


def _date_column(headings: dict[int, str], filled: dict[int, list[str]]) -> int | None:
    headed = (position for position, heading in headings.items() if labels.heads_dates(heading))
    full_of_dates = (position for position in sorted(filled) if _mostly(filled[position][:50], dates.is_date))
    return next((position for position in headed if position in filled), next(full_of_dates, None))


def _holds(heading: str, texts: list[str], is_person: bool) -> Holds:
    if is_person and any(map(_is_score, texts)):
        return Holds.SCORES
    if labels.heads_games(heading):
        return Holds.NUMBERING if _numbers_the_games(texts) else Holds.GAME
    if labels.heads_direction(heading):
        return Holds.DIRECTION
    if labels.heads_numbering(heading):
        return Holds.NUMBERING
    if labels.mentions_sum(heading):
        return Holds.SUMS
    if labels.heads_notes(heading) or not _mostly(texts, _is_score):
        return Holds.TEXT
    return Holds.SCORES


def _is_score(text: str) -> bool:
    return cells.number(text) is not None or _MEANT_AS_A_SCORE.fullmatch(text) is not None


def _numbers_the_games(texts: list[str]) -> bool:
    """Under "Game", 1, 2, 3 is numbering, while 500 and 31 are the names of games."""
    if not all(map(labels.is_numbered, texts)):
        return False
    numbers = [int(word) for text in texts for word in labels.words(text) if word.isdecimal()]
    return 1 in numbers or any(abs(later - earlier) == 1 for earlier, later in pairwise(numbers))


def _without_worked_out(columns: list[Column], rows: list[Row], people: Collection[str]) -> list[Column]:
    """Find the numbering and sums whose headings do not give them away."""
    scores = {
        column.position: [cells.number(row.cells.get(column.position, "")) for row in rows]
        for column in columns
        if column.holds == Holds.SCORES
    }
    found = {}
    for column in reversed(columns):
        if column.position not in scores or likeness(column.heading) in people or len(scores) <= 2:
            continue
        own = scores.pop(column.position)
        before_the_date = column is columns[0] and columns[1].holds == Holds.DATE
        if _is_numbering(own, 1 if before_the_date or not column.heading else _ROWS_TO_TELL_NUMBERING):
            found[column.position] = Holds.NUMBERING
        elif _is_sum(column.heading, own, list(scores.values())):
            found[column.position] = Holds.SUMS
        else:
            scores[column.position] = own
    return [column._replace(holds=found.get(column.position, column.holds)) for column in columns]


def _is_numbering(own: Numbers, fewest_rows: int) -> bool:
    """It counts upwards, and may start again from 1."""
    numbers = [number for number in own if number is not None]
    # An unlabelled row of sums has no number.
    if len(numbers) < max(fewest_rows, len(own) - 1) or numbers[0] not in (0, 1):
        return False
    steps = [later - earlier for earlier, later in pairwise(numbers) if later != 1 or earlier == 0]
    return all(step == 1 for step in steps) and len(steps) >= fewest_rows - 1 and max(numbers) >= fewest_rows


def _is_sum(heading: str, own: Numbers, others: list[Numbers]) -> bool:
    """Each row's sum, highest or lowest, or the running total of another column."""
    if heading and len(set(own) - {None, 0}) < _ROWS_TO_TELL_SUMS:
        return False
    work_out = {"max": max, "min": min}.get(heading.casefold(), sum)
    rows = ([number for number in row if number is not None] for row in zip(*others, strict=True))
    if all(row and number == work_out(row) for number, row in zip(own, rows, strict=True)):
        return True
    return len(own) >= _ROWS_TO_TELL_SUMS and any(_is_running_total(own, other) for other in others)


def _is_running_total(own: Numbers, other: Numbers) -> bool:
    running = accumulate(number or 0 for number in other)
    return all(number == total for number, total in zip(own, running, strict=True))
