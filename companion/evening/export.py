"""An evening as a file: everything but its keys and its drafts. docs/export.md describes the format."""

import json
from typing import Any

from companion.evening.snapshot import Entry, Evening, Game

FORMAT = "card-companion"
VERSION = 1


def export(evening: Evening) -> str:
    """JSON with a line for each player, game and entry."""
    whole = {
        "format": FORMAT,
        "version": VERSION,
        "title": evening.title,
        "created_at": evening.created_at.isoformat(),
        "phones": evening.phones,
        "players": [{"id": player, "name": name} for player, name in evening.names.items()],
        "games": [_game(game) for game in evening.games.values()],
    }
    text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    # Quotes within a string are escaped, so this never breaks a name.
    return text.replace('{"id":', '\n{"id":') + "\n"


def _game(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "kind": game.kind,
        "created_at": game.created_at.isoformat(),
        "seats": game.setup.seats,
        "dealer": game.setup.dealer,
        "house_rules": game.setup.house_rules,
        "entries": [_entry(entry) for entry in game.entries],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "round": entry.slot.round,
        "part": entry.slot.part,
        "value": entry.value,
        **({} if entry.sent == entry.value else {"sent": entry.sent}),
        "undoes": entry.undoes,
        "device": entry.device,
        "at": entry.at.isoformat(),
    }
