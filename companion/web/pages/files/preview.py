"""What the preview of a spreadsheet shows."""

import datetime
from typing import NamedTuple

from babel.dates import format_date

from companion.evening.group.snapshot import Group
from companion.evening.names import likeness
from companion.files.old_results import Sorted
from companion.files.paper.columns import LEFT_OUT, Holds
from companion.files.paper.dates import A_LEAP_YEAR
from companion.files.paper.reading import Reading
from companion.files.paper.results import PaperResult
from companion.web.http import language

QUESTIONS = ("dates-ambiguous", "dates-missing", "year-missing", "game-missing")
"""The refusals that the page asks as questions."""

# Enough to check the reading by. A long spreadsheet shows its beginning and its end.
_FIRST_SHOWN, _LAST_SHOWN = 10, 5


class ShownGame(NamedTuple):
    result: PaperResult
    hidden_before: int
    """How many games between the one above and this are not shown."""


def column_chips(reading: Reading) -> dict[str, bool]:
    """Each column that could be a person, and whether it is taken for one."""
    people = {column.name for column in reading.columns if column.holds == Holds.SCORES}
    offered = (column.name for column in reading.columns if column.holds in (Holds.SCORES, *LEFT_OUT))
    return {name: name in people for name in offered}


def date_orders(reading: Reading) -> dict[str, str]:
    """Each way to read the dates, shown by what it makes of one of them."""
    return {
        order: format_date(
            datetime.date(written.year or A_LEAP_YEAR, written.month, written.day),
            "d MMMM y" if written.year else "d MMMM",
            locale=language.current(),
        )
        for order, written in reading.date_orders.items()
    }


def newcomers(reading: Reading, group: Group) -> list[str]:
    headings = (column.heading for column in reading.columns if column.holds == Holds.SCORES)
    unknown = {likeness(name): name for name in headings if not group.called(name, formerly=True)}
    return [name for name in unknown.values() if name]


def games(found: Sorted) -> list[ShownGame]:
    results = [row.result for row in found.new]
    hidden = max(len(results) - _FIRST_SHOWN - _LAST_SHOWN, 0)
    shown = results[:_FIRST_SHOWN] + results[_FIRST_SHOWN + hidden :]
    return [
        ShownGame(result, hidden if position == _FIRST_SHOWN else 0) for position, result in enumerate(shown)
    ]
