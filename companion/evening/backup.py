"""Consistent copies of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from companion.evening import database


def copy_file(source: Path, target: Path) -> None:
    """Copy a SQLite database, with what is still in its write-ahead log. Half a copy never gets the name."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source, timeout=30)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            # One file that stands alone, and can be read from a disk that cannot be written.
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError("the database is damaged")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def before_migration(connection: Connection, name: str) -> str:
    """Copy every table to a file beside SQLite's, or to a schema in PostgreSQL. Returns where, in words."""
    if file := database.file_of(connection.engine):
        target = file.with_stem(name)
        copy_file(file, target)
        return str(target)
    tables = inspect(connection).get_table_names()
    quote = connection.dialect.identifier_preparer.quote
    connection.exec_driver_sql(f"LOCK TABLE {', '.join(map(quote, tables))} IN EXCLUSIVE MODE")
    connection.exec_driver_sql(f"CREATE SCHEMA {name}")
    for table in map(quote, tables):
        connection.exec_driver_sql(f"CREATE TABLE {name}.{table} AS TABLE {table}")
    return f"the schema {name}"
