"""Connections and transactions, on SQLite and on PostgreSQL.

Connections are in autocommit, so a lone query costs no transaction. Anything more says BEGIN itself.
"""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ClauseElement, Connection, Engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from companion.evening.errors import Unavailable

log = logging.getLogger(__name__)

_ON_CONNECT = {
    "sqlite": ("PRAGMA busy_timeout = 30000", "PRAGMA synchronous = FULL", "PRAGMA foreign_keys = ON"),
    "postgresql": ("SET lock_timeout = '30s'",),
}
_BEGIN_READ = {"sqlite": "BEGIN", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
# A plain BEGIN fails with "database is locked" when SQLite readers turn into writers.
_BEGIN_WRITE = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "BEGIN ISOLATION LEVEL READ COMMITTED"}


def engine_options(url: URL) -> dict[str, Any]:
    # Parameters hold keys, which must stay out of logged errors.
    options: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}
    if url.get_backend_name() == "postgresql":
        # With the ping, the first request after PostgreSQL has restarted works too.
        options["pool_pre_ping"] = True
        options["connect_args"] = {
            "connect_timeout": 5,
            "tcp_user_timeout": 30_000,
            "client_encoding": "utf8",
        }
    return options


def prepare(engine: Engine) -> None:
    @event.listens_for(engine, "connect")
    def set_up(connection: DBAPIConnection, _record: object) -> None:
        for statement in _ON_CONNECT[engine.dialect.name]:
            connection.cursor().execute(statement)

    if file := file_of(engine):
        watch = _FileWatch(file)
        event.listen(engine, "do_connect", watch.check)
        event.listen(engine, "checkout", watch.check)


def file_of(engine: Engine) -> Path | None:
    """Where a SQLite database is kept. None on PostgreSQL."""
    return Path(str(engine.url.database)) if engine.dialect.name == "sqlite" else None


class _FileWatch:
    """Unwatched, SQLite goes on writing to a deleted file, and puts an empty one where it was."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._inode: int | None = None

    def check(self, *_event: object) -> None:
        try:
            inode = self._file.stat().st_ino
        except OSError as error:
            raise sqlite3.OperationalError(error.strerror) from error
        self._inode = self._inode or inode
        if inode != self._inode:
            raise sqlite3.OperationalError("its file was replaced, so the server must be started again")


def _unavailable(error: BaseException) -> Unavailable:
    reason = " ".join(str(getattr(error, "orig", error)).split())
    log.error("The database failed: %s", reason)
    return Unavailable("not-saved", reason=reason)


class Lookup:
    """A query with one parameter, `key`, put straight to the driver: a third of the cost, for every poll."""

    def __init__(self, engine: Engine, query: ClauseElement) -> None:
        self._engine = engine
        self._sql = str(query.compile(engine))
        self._failures: tuple[type[BaseException], ...] = (
            engine.dialect.loaded_dbapi.Error,
            DBAPIError,
            PoolTimeout,
        )

    def first(self, key: str) -> Sequence[Any] | None:
        try:
            connection = self._engine.raw_connection()
            try:
                cursor = connection.cursor()
                cursor.execute(self._sql, (key,) if self._engine.dialect.positional else {"key": key})
                rows = cursor.fetchall()
            finally:
                connection.close()
        except self._failures as error:
            raise _unavailable(error) from error
        return rows[0] if rows else None


@contextmanager
def connect(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.connect() as connection:
            yield connection
    except (IntegrityError, DataError):
        raise
    except (DBAPIError, PoolTimeout, sqlite3.OperationalError) as error:
        raise _unavailable(error) from error


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Rolled back at the end, unless it was committed."""
    with connect(engine) as connection:
        begin(connection, write=write)
        try:
            yield connection
        finally:
            connection.rollback()


def begin(connection: Connection, *, write: bool) -> None:
    connection.exec_driver_sql((_BEGIN_WRITE if write else _BEGIN_READ)[connection.dialect.name])
