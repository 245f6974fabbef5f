"""What the reader of spreadsheets can be told, and what it gives back."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from companion.files.paper.columns import LEFT_OUT, Column
from companion.files.paper.dates import Written
from companion.files.paper.results import PaperResult
from companion.rules.refusal import Refusal

MOST_FAULTS = 10


@dataclass(frozen=True)
class Choices:
    """What the spreadsheet may not say itself."""

    game: str = ""
    low_wins: bool = False
    low_wins_by_game: Mapping[str, bool] = field(default_factory=dict)
    dates: str | None = None
    """The order of day, month and year, such as `dmy`."""
    year: int | None = None
    date: datetime.date | None = None
    """For a spreadsheet with no dates."""
    left_out: Collection[str] = ()
    """Columns, by heading. One with no heading goes by its letter."""
    sheets_left_out: Collection[str] = ()
    people: Collection[str] = ()
    """Headings that are people, whatever their columns look like."""


@dataclass
class Reading:
    results: list[PaperResult] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    """Those with results in them, where the file has several."""
    sum_rows: list[str] = field(default_factory=list)
    date_orders: dict[str, Written] = field(default_factory=dict)
    """Where dates can be read in several ways: what each order makes of the first such date."""
    doubtful_date: str = ""
    undirected_games: list[str] = field(default_factory=list)
    """The games for which only `Choices` says whether high or low wins."""
    needs: set[str] = field(default_factory=set)
    """Which of the choices `game`, `year` and `date` the spreadsheet depends on."""
    faults: list[Refusal] = field(default_factory=list)
    """While there is one, nothing may be stored."""

    @property
    def ignored_columns(self) -> list[str]:
        return list(dict.fromkeys(column.name for column in self.columns if column.holds in LEFT_OUT))

    def refuse(self, code: str, **facts: object) -> None:
        is_new = all((fault.code, fault.facts) != (code, facts) for fault in self.faults)
        if is_new and len(self.faults) < MOST_FAULTS:
            self.faults.append(Refusal(code, **facts))
