"""A new evening from an export. Whatever passes here can be stored, scored and shown."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from companion.evening.evenings import new_evening
from companion.evening.export import FORMAT, VERSION
from companion.evening.games import new_game
from companion.evening.ids import read_id
from companion.evening.limits import MAX_ENTRIES, MAX_GAMES
from companion.evening.snapshot import Entry, Evening, Game
from companion.rules import shapes
from companion.rules.entries import read_slot, read_value
from companion.rules.refusal import Refusal
from companion.rules.sheet import HOUSE_RULES

MAX_DEVICE_LENGTH = 40
# No game plans this many rounds, and each round beyond the plan takes an entry. Without the bound,
# a small file could make the server score 500 rounds in each of its games.
MAX_ROUNDS_AHEAD = 100
# Times that every platform can turn into local time.
EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
# As `new_id` makes them. Forms and scripts use a player's id as a field name, so not just any will do.
_PLAYER_ID = re.compile(r"i[0-9a-f]{10}")


def read_evening(given: dict[str, Any], keeper_key: str | None = None) -> Evening:
    """An evening that is not yet stored, with new keys and the ids of the file."""
    if given.get("format") != FORMAT:
        raise Refusal("file-not-an-evening")
    with _at("version"):
        version = shapes.whole(given.get("version"), 1, 999_999, "version")
    if version > VERSION:
        raise Refusal("file-newer", version=version, known=VERSION)
    with _at("$"):
        _require(given, "$", "title", "created_at", "phones", "players", "games")
        names = _read_players(given["players"])
        evening = new_evening(list(names.values()), given["title"], keeper_key)
        return replace(
            evening,
            created_at=_read_time(given["created_at"], "created_at"),
            phones=shapes.flag(given["phones"], "phones"),
            names=dict(zip(names, evening.names.values(), strict=True)),
            games=_read_games(given["games"], names),
        )


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose. The innermost place is the one that is told."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code.startswith("file-"):
            raise
        code = "file-unfit" if place == "$" else "file-unfit-at"
        raise Refusal(code, place=place, cause=refusal) from refusal


def _require(value: object, what: str, *fields: str) -> dict[str, Any]:
    given = shapes.record(value, what)
    for field in fields:
        if field not in given:
            raise Refusal("field-missing", field=field)
    return given


def _unused(value: object, taken: Collection[str]) -> str:
    if (found := read_id(value)) in taken:
        raise Refusal("id-reused")
    return found


def _read_players(value: object) -> dict[str, object]:
    names: dict[str, object] = {}
    for index, item in enumerate(shapes.sequence(value, "players")):
        with _at(f"players[{index}]"):
            player = _require(item, "player", "id", "name")
            if not _PLAYER_ID.fullmatch(_unused(player["id"], names)):
                raise Refusal("not-a-player-id")
            names[player["id"]] = player["name"]
    return names


def _read_games(value: object, players: Collection[str]) -> dict[str, Game]:
    listed = shapes.sequence(value, "games")
    if len(listed) > MAX_GAMES:
        raise Refusal("file-too-many-games", most=MAX_GAMES)
    games: dict[str, Game] = {}
    room = MAX_ENTRIES
    for index, item in enumerate(listed):
        with _at(place := f"games[{index}]"):
            game = _read_game(item, players, games)
            entries = shapes.sequence(item["entries"], "entries")
            if (room := room - len(entries)) < 0:
                raise Refusal("file-too-many-entries", most=MAX_ENTRIES)
            games[game.id] = replace(game, entries=_read_entries(entries, game, players, place))
    return games


def _read_game(value: object, players: Collection[str], earlier: Collection[str]) -> Game:
    # To `new_game`, null asks for a default. Here that would score the game in some other way.
    fields = shapes.without_nulls(shapes.record(value, "game"))
    given = _require(fields, "game", "id", "kind", "created_at", "seats", "dealer", "house_rules", "entries")
    _unused(given["id"], earlier)
    return replace(new_game(given, players), created_at=_read_time(given["created_at"], "created_at"))


def _read_entries(listed: list[Any], game: Game, players: Collection[str], place: str) -> tuple[Entry, ...]:
    entries: dict[str, Entry] = {}
    for index, item in enumerate(listed):
        with _at(f"{place}.entries[{index}]"):
            entry = _read_entry(item, game, players, entries)
            entries[entry.id] = entry
    return tuple(entries.values())


def _read_entry(item: object, game: Game, players: Collection[str], earlier: Collection[str]) -> Entry:
    given = _require(item, "entry", "id", "round", "part", "value", "undoes", "device", "at")
    slot = read_slot(game.ruleset, given["round"], given["part"])
    shapes.whole(slot.round, 0, len(earlier) + MAX_ROUNDS_AHEAD, "round")
    value = sent = read_value(game.ruleset, game.setup, slot.part, given["value"], players)
    if given.get("sent") is not None:
        # A change of house rules need not fit the rules at the start, but it fits those that it gave.
        setup = replace(game.setup, house_rules=value) if value and slot == HOUSE_RULES else game.setup
        read_value(game.ruleset, setup, slot.part, sent := given["sent"], players)
    undoes = given["undoes"]
    if undoes is not None and read_id(undoes, "undoes") not in earlier:
        raise Refusal("unknown-entry")
    device, at = _read_device(given["device"]), _read_time(given["at"], "at")
    return Entry(_unused(given["id"], earlier), slot, value, sent, undoes, device, at)


def _read_device(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_DEVICE_LENGTH or not value.isprintable():
        raise Refusal("not-a-device", most=MAX_DEVICE_LENGTH)
    return value


def _read_time(value: Any, field: str) -> datetime:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        moment = None
    if moment is None or moment.tzinfo is None or not EARLIEST <= moment < LATEST:
        raise Refusal("not-a-time", field=field)
    return moment.astimezone(UTC)
