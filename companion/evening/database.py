"""Connections and transactions, on SQLite and on PostgreSQL.

Connections are in autocommit, so a lone query costs no transaction. Anything more says BEGIN itself.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from companion.evening.errors import Unavailable

log = logging.getLogger(__name__)

# Parameters hold keys, which must stay out of logged errors.
ENGINE_OPTIONS: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}

_SQLITE_PRAGMAS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")

_BEGIN_READ = {"sqlite": "BEGIN", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
# A plain BEGIN fails with "database is locked" when SQLite readers turn into writers.
_BEGIN_WRITE = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "BEGIN"}


def prepare(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _set_pragmas)


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


@contextmanager
def connect(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    except (OperationalError, InterfaceError, PoolTimeout) as error:
        log.error("The database failed: %s", getattr(error, "orig", error))
        raise Unavailable("not-saved") from error


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Rolled back at the end, unless it was committed."""
    with connect(engine) as connection:
        connection.exec_driver_sql((_BEGIN_WRITE if write else _BEGIN_READ)[engine.dialect.name])
        try:
            yield connection
        finally:
            connection.rollback()
