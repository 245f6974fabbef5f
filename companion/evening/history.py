"""A game's entries read as a story: what each one changed, and what can be undone or redone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.evening.snapshot import Entry
from companion.rules.sheet import Slot


class Step(NamedTuple):
    entry: Entry
    before: Any
    """What the slot held, and so what undoing this step puts back."""
    action: str
    """`entry`, `undo` or `redo`."""


class History(NamedTuple):
    steps: list[Step]
    undoable: list[Step]
    redoable: list[Step]
    """Each has its next step last. A redo is the undoing of an undo."""


def history(entries: Sequence[Entry]) -> History:
    held: dict[Slot, Any] = {}
    story = History([], [], [])
    for entry in entries:
        if story.undoable and entry.undoes == story.undoable[-1].entry.id:
            story.undoable.pop()
            action, stack = "undo", story.redoable
        elif story.redoable and entry.undoes == story.redoable[-1].entry.id:
            story.redoable.pop()
            action, stack = "redo", story.undoable
        else:
            story.redoable.clear()
            action, stack = "entry", story.undoable
        step = Step(entry, held.get(entry.slot), action)
        stack.append(step)
        story.steps.append(step)
        held[entry.slot] = entry.value
    return story
