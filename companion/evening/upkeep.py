"""The host's view, across all evenings: listing them, and deleting the old."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Engine, delete, func, select

from companion.evening import database
from companion.evening.models import EveningRow, KeyRow, PlayerRow
from companion.evening.snapshot import Role

# So many at a time, so that tables that are playing get their turns in between.
_BATCH = 100


class Listing(NamedTuple):
    title: str
    changed_at: datetime
    players: list[str]
    keeper_key: str
    view_key: str


def listings(engine: Engine) -> list[Listing]:
    """Every evening, with the latest to change last."""
    players = defaultdict(list)
    with database.transaction(engine, write=False) as connection:
        for player in connection.execute(select(PlayerRow).order_by(PlayerRow.position)):
            players[player.evening_id].append(player.name)
        keys = {(row.evening_id, row.role): row.key for row in connection.execute(select(KeyRow))}
        return [
            Listing(
                row.title,
                row.changed_at,
                players[row.id],
                keys[row.id, Role.KEEPER],
                keys[row.id, Role.VIEWER],
            )
            for row in connection.execute(select(EveningRow).order_by(EveningRow.changed_at))
        ]


def count_idle(engine: Engine, since: datetime) -> int:
    with database.connect(engine) as connection:
        return connection.scalar(select(func.count()).where(EveningRow.changed_at < since)) or 0


def delete_idle(engine: Engine, since: datetime) -> int:
    idle = EveningRow.changed_at < since
    # `idle` twice: an evening that is written to while it waits for its lock is spared.
    batch = delete(EveningRow).where(idle, EveningRow.id.in_(select(EveningRow.id).where(idle).limit(_BATCH)))
    deleted = 0
    while count_idle(engine, since):
        with database.transaction(engine, write=True) as connection:
            deleted += connection.execute(batch).rowcount
            connection.commit()
    return deleted
