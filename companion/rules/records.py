"""Who stands out from the table."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple


class Record(NamedTuple):
    holders: tuple[str, ...]
    number: int


def record(counts: Mapping[str, int], at_least: int) -> Record | None:
    """Those with the highest count. It is no record if it is small, or if everyone shares it."""
    most = max(counts.values(), default=0)
    holders = tuple(player for player, count in counts.items() if count == most)
    return Record(holders, most) if most >= at_least and len(holders) < len(counts) else None


def longest_run(outcomes: Iterable[bool]) -> int:
    return max((len(list(run)) for success, run in groupby(outcomes) if success), default=0)
