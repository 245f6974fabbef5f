"""Storing results from paper in a group. Each is a `points` game of one round, and counts only once."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion.evening import database
from companion.evening.evenings import new_evening
from companion.evening.games import new_game
from companion.evening.group import people
from companion.evening.group import rows as group_rows
from companion.evening.group.evenings import add_evenings, replace_evening
from companion.evening.group.snapshot import Group, Listed
from companion.evening.group.store import GroupChange
from companion.evening.ids import new_id
from companion.evening.limits import MAX_ENTRIES, MAX_GAMES, MAX_PLAYERS
from companion.evening.models import EveningRow, GameRow
from companion.evening.names import likeness
from companion.evening.rows import load_evening
from companion.evening.snapshot import Entry, Evening
from companion.evening.store import Store
from companion.files.paper.results import PaperResult
from companion.rules.refusal import Refusal
from companion.rules.seating import MIN_PLAYERS
from companion.rules.sheet import Slot

_ONLY_ROUND = Slot(1, "points")
# Noon in UTC is the same day almost everywhere. Not every platform can show a time before 1970.
_NOON = datetime.time(12, tzinfo=datetime.UTC)
_EARLIEST_DAY = datetime.date(1970, 1, 2)


class Marked(NamedTuple):
    result: PaperResult
    mark: str
    """The same whenever this row is read, so it is known even after a correction or a change of name."""


class Sorted(NamedTuple):
    """Results sorted into those that are new to a group and those that it has."""

    new: list[Marked]
    known: int
    crowded_dates: list[datetime.date]
    """Dates with new results, where the group has a game of the same name that is not among the rows."""


class _Content(NamedTuple):
    date: datetime.date
    title: str
    totals: frozenset[tuple[str, int]]
    """By person."""


def paper_marks(connection: Connection, group_id: str) -> set[str]:
    """The marks of all the group's results from paper."""
    marks = select(GameRow.paper).join_from(GameRow, EveningRow).where(EveningRow.group_id == group_id)
    return set(filter(None, connection.scalars(marks)))


def look_at(store: Store, group: Group, results: Sequence[PaperResult]) -> Sorted:
    """What storing these results would do."""
    with database.transaction(store.engine, write=False) as connection:
        return _sort_out(connection, group, results)


def store_results(change: GroupChange, results: Sequence[PaperResult]) -> Sorted:
    found = _sort_out(change.connection, change.group, results)
    _add(change, found.new)
    return found


def _sort_out(connection: Connection, group: Group, results: Sequence[PaperResult]) -> Sorted:
    """Tell new results from those that were brought in before, or that were played in the app."""
    rows = list(_marked(results))
    stored_marks = paper_marks(connection, group.id)
    unseen = [row for row in rows if row.mark not in stored_marks]
    dates = {row.result.date for row in unseen}
    in_group = group_rows.listed(connection, EveningRow.group_id == group.id)
    evenings = (load_evening(connection, listed.id) for listed in in_group if listed.date in dates)
    stored = Counter(_played(evenings, but_marks={row.mark for row in rows}))
    names = {name for row in unseen for name in row.result.totals}
    persons = {name: person.id for name in names if (person := group.called(name, formerly=True))}
    new = []
    for row in unseen:
        content = _content(row.result, persons)
        # A game that was given no name in the app may have any in a spreadsheet.
        if match := next((each for each in (content, content._replace(title="")) if stored[each]), None):
            stored[match] -= 1
        else:
            new.append(row)
    unmatched = {(content.date, content.title) for content, count in stored.items() if count}
    crowded = {row.result.date for row in new if (row.result.date, likeness(row.result.game)) in unmatched}
    return Sorted(new, len(rows) - len(new), sorted(crowded))


def _marked(results: Iterable[PaperResult]) -> Iterator[Marked]:
    """Equal rows are separate games, so each is marked with how many came before it."""
    seen: Counter[str] = Counter()
    plain = cache(likeness)
    for result in results:
        totals = sorted(f"{plain(name)}\t{total}" for name, total in result.totals.items())
        row = "\n".join([result.date.isoformat(), plain(result.game), *totals])
        yield Marked(result, hashlib.sha256(f"{row}\n{seen[row]}".encode()).hexdigest()[:24])
        seen[row] += 1


def _played(evenings: Iterable[Evening], but_marks: Collection[str]) -> Iterator[_Content]:
    for evening in evenings:
        for game in evening.games.values():
            if game.paper not in but_marks and game.sheet.finished:
                totals = frozenset((evening.people[row.player], row.total) for row in game.sheet.standings)
                yield _Content(evening.date, likeness(game.sheet.title), totals)


def _content(result: PaperResult, persons: Mapping[str, str]) -> _Content:
    totals = frozenset((persons.get(name, name), total) for name, total in result.totals.items())
    return _Content(result.date, likeness(result.game), totals)


def _add(change: GroupChange, rows: Sequence[Marked]) -> None:
    """Each date becomes one evening, or joins the one that earlier results from paper made."""
    names = dict.fromkeys(name for row in rows for name in row.result.totals)
    persons = {name: people.person_called(change, name, formerly=True).id for name in names}
    by_date = defaultdict(list)
    for row in rows:
        by_date[row.result.date].append(row)
    stored = defaultdict(list)
    for listed in change.evenings():
        stored[listed.date].append(listed)
    new = []
    for date, of_the_day in by_date.items():
        earlier = _paper_evening(change, stored[date])
        evenings = list(_evenings(change.group, earlier, of_the_day, persons))
        if earlier:
            replace_evening(change, earlier.id, evenings.pop(0))
        new += evenings
    add_evenings(change, new)


def _paper_evening(change: GroupChange, listed: list[Listed]) -> Evening | None:
    for evening in change.load(each.id for each in listed):
        if evening.games and all(game.paper for game in evening.games.values()):
            return evening
    return None


def _evenings(
    group: Group, evening: Evening | None, rows: Iterable[Marked], persons: Mapping[str, str]
) -> Iterator[Evening]:
    """One evening, unless the day has more games or players than an evening can hold."""
    for row in rows:
        totals = _by_person(row.result, persons)
        if evening and not _has_room(evening, totals.keys()):
            yield evening
            evening = None
        evening = evening or _empty_evening(row.result)
        evening = _with_result(_with_people(evening, totals, group), row, totals)
    if evening:
        yield evening


def _by_person(result: PaperResult, persons: Mapping[str, str]) -> dict[str, int]:
    names: dict[str, str] = {}
    for name in result.totals:
        if (other := names.setdefault(persons[name], name)) != name:
            raise Refusal("one-person-here", name=other, other=name)
    return {person: result.totals[name] for person, name in names.items()}


def _has_room(evening: Evening, persons: Collection[str]) -> bool:
    entries = sum(len(game.entries) for game in evening.games.values())
    players = len({*evening.people.values(), *persons})
    return len(evening.games) < MAX_GAMES and entries < MAX_ENTRIES and players <= MAX_PLAYERS


def _empty_evening(result: PaperResult) -> Evening:
    """It began on its own date, so that it never passes for what the group played last."""
    noon = datetime.datetime.combine(max(result.date, _EARLIEST_DAY), _NOON)
    # A new evening needs some names. Its players are added with each result.
    evening = new_evening(list(result.totals)[:MIN_PLAYERS], date=result.date)
    return replace(evening, created_at=noon, names={})


def _with_people(evening: Evening, persons: Iterable[str], group: Group) -> Evening:
    present = set(evening.people.values())
    joining = {new_id(): person for person in persons if person not in present}
    names = {player: group.people[person].name for player, person in joining.items()}
    return replace(evening, names={**evening.names, **names}, people={**evening.people, **joining})


def _with_result(evening: Evening, row: Marked, totals: Mapping[str, int]) -> Evening:
    players = {person: player for player, person in evening.people.items()}
    points = {players[person]: total for person, total in totals.items()}
    house_rules = {"name": row.result.game, "low_wins": row.result.low_wins, "rounds": 1}
    at = evening.created_at + datetime.timedelta(seconds=len(evening.games))
    game = replace(
        new_game({"kind": "points", "seats": list(points), "house_rules": house_rules}, points),
        created_at=at,
        entries=(Entry(new_id(), _ONLY_ROUND, points, points, None, "", at),),
        activity=max((each.activity for each in evening.games.values()), default=0) + 1,
        paper=row.mark,
    )
    return replace(evening, games={**evening.games, game.id: game})
