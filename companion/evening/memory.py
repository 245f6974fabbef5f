"""The evenings that were last in use, so that most requests need not read them from the database."""

from collections import OrderedDict
from threading import Lock

from companion.evening.snapshot import Evening

# Counted in entries, since one evening can be a hundred times another. Room for over a hundred usual ones.
ROOM = 20_000
_AN_EMPTY_GAME = 20


class Memory:
    """Every write raises the evening's revision, so a snapshot is good for as long as that stands."""

    def __init__(self) -> None:
        self._evenings: OrderedDict[str, Evening] = OrderedDict()
        self._used = 0
        self._lock = Lock()

    def recall(self, evening_id: str, revision: int) -> Evening | None:
        evening = self._evenings.get(evening_id)
        return evening if evening and evening.revision == revision else None

    def remember(self, evening: Evening) -> None:
        with self._lock:
            earlier = self._evenings.get(evening.id)
            self._used += _size(evening) - (_size(earlier) if earlier else 0)
            self._evenings[evening.id] = evening
            self._evenings.move_to_end(evening.id)
            while self._used > ROOM:
                self._used -= _size(self._evenings.popitem(last=False)[1])


def _size(evening: Evening) -> int:
    return _AN_EMPTY_GAME + sum(_AN_EMPTY_GAME + len(game.entries) for game in evening.games.values())
