"""A property that is worked out once for each object, without holding up any other object.

In Python 3.11, `functools.cached_property` has one lock for all the objects of a class, so every table
would wait while one large game is scored. That lock is gone from 3.12, which makes this module needless.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached_property(Generic[Value]):
    """Two threads may both work the value out, but they get the same one."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        stored: dict[str, Value] = vars(instance)
        return stored.setdefault(self._work_out.__name__, self._work_out(instance))
