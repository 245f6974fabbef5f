"""What each game has to tell about its players, from `story.py` in its own folder."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, Protocol, cast

from companion.evening.snapshot import Evening
from companion.rules.sheet import Round, Sheet
from companion.web import games

MOST_TALKING_POINTS = 4


class Figure(NamedTuple):
    label: str
    value: int | str


class Portrait(NamedTuple):
    """One player at one kind of game."""

    figures: list[Figure]
    remark: str = ""


class TalkingPoint(NamedTuple):
    title: str
    players: tuple[str, ...]
    detail: str


class Story(Protocol):
    COLUMNS: tuple[str, ...]
    """The game's own columns in a spreadsheet."""

    def cells(self, line: Round, player: str) -> Sequence[int | None]:
        """One for each of those columns."""

    def portrait(self, sheets: Sequence[Sheet], player: str) -> Portrait | None:
        """None for someone who has not played a round."""

    def talking_points(self, sheets: Sequence[Sheet], players: Sequence[str]) -> Iterator[TalkingPoint]:
        """The best first."""


def story(kind: str) -> Story:
    return cast(Story, games.module(kind, "story"))


def talking_points(evening: Evening) -> list[TalkingPoint]:
    """The few that start a conversation, from each kind of game in turn, and about as many as can be."""
    by_kind = [
        story(kind).talking_points(sheets, _players(evening, sheets))
        for kind, sheets in _sheets_by_kind(evening).items()
    ]
    points = [point for turn in zip_longest(*by_kind) for point in turn if point]
    chosen: list[TalkingPoint] = []
    while points and len(chosen) < MOST_TALKING_POINTS:
        named = {player for point in chosen for player in point.players}
        chosen.append(next((point for point in points if not named.issuperset(point.players)), points[0]))
        points.remove(chosen[-1])
    return chosen


def portraits(evening: Evening) -> dict[str, dict[str, Portrait]]:
    """Player → kind of game → how it went."""
    found: dict[str, dict[str, Portrait]] = {player: {} for player in evening.names}
    for kind, sheets in _sheets_by_kind(evening).items():
        for player in _players(evening, sheets):
            if portrait := story(kind).portrait(sheets, player):
                found[player][kind] = portrait
    return found


def _sheets_by_kind(evening: Evening) -> Mapping[str, list[Sheet]]:
    sheets: dict[str, list[Sheet]] = {}
    for game in evening.games.values():
        sheets.setdefault(game.kind, []).append(game.sheet)
    return sheets


def _players(evening: Evening, sheets: Sequence[Sheet]) -> list[str]:
    dealt_in = {player for sheet in sheets for line in sheet.played for player in line.seats}
    return [player for player in evening.names if player in dealt_in]
