"""A connection to SQLite and one to PostgreSQL, each with the SQL in which the two differ.

Other statements are written once, with `?` for a value. Each commits by itself outside a transaction.
"""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

TIMEOUT = 5
_SCHEMA_LOCK = 1882


class Sqlite:
    begin_reading = "BEGIN"
    begin_writing = "BEGIN IMMEDIATE"
    lock_schema = "SELECT 1"
    find_table = "SELECT 1 FROM sqlite_master WHERE name = ?"
    name_type, bytes_type = "TEXT", "BLOB"

    @staticmethod
    def failures() -> tuple[type[Exception], ...]:
        return sqlite3.Error, OSError

    def __init__(self, url: str) -> None:
        path = Path(url.removeprefix("sqlite:///"))
        # Games hold secrets. Closing a descriptor drops the process's locks, so leave an existing file alone.
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        self._path, self._inode = path, path.stat().st_ino
        self._connection = sqlite3.connect(path, TIMEOUT, isolation_level=None, check_same_thread=False)
        self.execute("PRAGMA synchronous = EXTRA")
        # With this and no write-ahead log, an erased player's text remains in no file.
        self.execute("PRAGMA secure_delete = ON")

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        # An open file outlives its name, and would hide that the archive was deleted or replaced.
        if statement.startswith("BEGIN") and self._path.stat().st_ino != self._inode:
            raise OSError(f"{self._path} was replaced")
        with closing(self._connection.execute(statement, values)) as cursor:
            return cursor.fetchall()

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            self._connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)

    def close(self) -> None:
        self._connection.close()


class Postgres:
    begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    begin_writing = "BEGIN"
    lock_schema = f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})"
    find_table = "SELECT 1 FROM pg_tables WHERE tablename = ? AND schemaname = current_schema()"
    # Names sort by their bytes, as they do in Redis.
    name_type, bytes_type = 'TEXT COLLATE "C"', "BYTEA"

    @staticmethod
    def failures() -> tuple[type[Exception], ...]:
        import psycopg

        return psycopg.Error, OSError

    def __init__(self, url: str) -> None:
        import psycopg

        self._connection = psycopg.connect(
            url, autocommit=True, connect_timeout=TIMEOUT, tcp_user_timeout=TIMEOUT * 1000
        )
        # Redis deletes a game once it is committed here, and a frozen archiver must not keep its locks.
        self.execute(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )
        self.execute(f"SET statement_timeout = '{TIMEOUT}s'")
        self.execute(f"SET idle_in_transaction_session_timeout = '{TIMEOUT}s'")

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        cursor = self._connection.execute(statement.replace("?", "%s").encode(), values)
        return cursor.fetchall() if cursor.description else []

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        with self._connection.cursor() as cursor, cursor.copy(f"COPY {table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)

    def close(self) -> None:
        self._connection.close()


SqlConnection = Sqlite | Postgres


def driver_for(url: str) -> type[SqlConnection]:
    if url.startswith("sqlite:///"):
        return Sqlite
    if url.startswith(("postgresql://", "postgres://")):
        return Postgres
    raise ValueError("An archive's URL is sqlite:///PATH or postgresql://...")
