"""An evening or a group from an export. Whatever passes here can be stored, scored and shown."""

from collections.abc import Mapping
from typing import Any

from companion.evening.snapshot import Evening
from companion.files.export import FORMAT, VERSION
from companion.files.importing.evenings import read_evening
from companion.files.importing.fields import placed_at
from companion.files.importing.groups import SavedGroup, read_group
from companion.rules import shapes
from companion.rules.refusal import Refusal

__all__ = ["Saved", "SavedGroup", "read_saved"]

Saved = Evening | SavedGroup


def read_saved(given: Mapping[str, Any]) -> Saved:
    """What the file holds, checked all through. An evening has new keys, and the ids of the file."""
    if given.get("format") != FORMAT:
        raise Refusal("file-not-an-evening")
    with placed_at("version"):
        version = shapes.whole(given.get("version"), 1, 999_999, "version")
    if version > VERSION:
        raise Refusal("file-newer", version=version, known=VERSION)
    with placed_at("$"):
        is_group = version > 1 and "evenings" in given
        return read_group(given) if is_group else read_evening(given, version)
