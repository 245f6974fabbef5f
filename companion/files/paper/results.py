"""A result from paper: one game's final totals, from a spreadsheet or typed in."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from companion.evening.names import likeness

# What a blank sheet takes, since each result is stored as one.
MAX_SCORE = 99_999
MAX_GAME_NAME_LENGTH = 40

LOW_WINS = {"Pianot": False, "Plump": False, "Vändåtta": True}
"""The games whose direction nobody needs to be asked about."""
_OWN_TITLES = {likeness(title): title for title in LOW_WINS} | {
    "vandatta": "Vändåtta",
    "vänd åtta": "Vändåtta",
}


class PaperResult(NamedTuple):
    date: datetime.date
    game: str
    low_wins: bool
    totals: Mapping[str, int]
    """Name → final total."""

    @property
    def winners(self) -> list[str]:
        best = min(self.totals.values()) if self.low_wins else max(self.totals.values())
        return [name for name, total in self.totals.items() if total == best]


def own_title(game: str) -> str:
    """A game of the app's own, as the app spells it. Any other is left as it is."""
    return _OWN_TITLES.get(plain_title(game), game)


def plain_title(game: str) -> str:
    """The same for each way to spell one game."""
    return likeness(game).rstrip(".!")
