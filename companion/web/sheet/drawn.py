"""Parts of a game's page that are costly to draw, and the same until the evening changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from flask import request

from companion.web import language, visit

REMEMBERED = 32


def once_per_revision(draw: Callable[..., str], *arguments: Hashable) -> str:
    """Kept for each key by itself, so that nobody is shown what was drawn for another."""
    evening = visit.evening()
    reader = (visit.access().key, language.current(), request.script_root)
    return _drawn((evening.id, evening.revision, visit.game_id(), reader), draw, arguments)


@lru_cache(maxsize=REMEMBERED)
def _drawn(_occasion: Hashable, draw: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return draw(*arguments)
