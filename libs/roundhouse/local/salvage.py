"""Replaces a corrupt SQLite archive with a copy of its readable games. No process may have it open."""

import logging
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from roundhouse_eventstore.archive.database import SCHEMA

_TABLES = "archived_games", "archived_entries", "archived_receipts", "archived_places"
_CORRUPT = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_PAGE_BYTES = 4096

log = logging.getLogger(__name__)


def salvage_archive(url: str, *, thorough: bool = False) -> None:
    """Only `thorough` reads the whole file. Otherwise only a truncated or unreadable file is noticed."""
    path = Path(url.removeprefix("sqlite:///"))
    if not url.startswith("sqlite:///") or not path.is_file() or not _is_corrupt(path, thorough):
        return
    copy = Path(tempfile.mkdtemp(prefix=f"archive.damaged-{time.strftime('%Y%m%d')}-", dir=path.parent))
    shutil.copy2(path, copy / path.name)
    source, salvaged = copy / "source", copy / "draft"
    shutil.copy2(path, source)
    # SQLite would read the missing part of a page as zeros.
    os.truncate(source, path.stat().st_size // _PAGE_BYTES * _PAGE_BYTES)
    salvaged.touch(0o600)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(salvaged)) as new:
        saved = _copy(old, new)
    salvaged.replace(path)
    source.unlink()
    log.error(
        "The archive %s was corrupt. %d games were saved from it, and it is kept in %s.", path, saved, copy
    )


def _is_corrupt(path: Path, thorough: bool) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("SELECT * FROM sqlite_master").fetchall()
            if (
                path.stat().st_size % _PAGE_BYTES
                and database.execute("PRAGMA page_size").fetchone()[0] >= _PAGE_BYTES
            ):
                return True
            return thorough and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in _CORRUPT


def _copy(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    schema = files("roundhouse_eventstore.archive").joinpath("schema.sql").read_text()
    new.executescript(schema.replace("NAME", "TEXT").replace("BYTES", "BLOB"))
    new.execute("INSERT INTO archive_schema VALUES (?)", [SCHEMA])
    games, saved = [], 0
    with suppress(sqlite3.DatabaseError):
        # With this, SQLite opens a file that is shorter than its header says.
        old.execute("PRAGMA writable_schema = ON")
        for (game,) in old.execute("SELECT game FROM archived_games NOT INDEXED"):
            games.append(game)
    for game in games:
        try:
            found = {
                table: old.execute(f"SELECT * FROM {table} WHERE game = ?", [game]).fetchall()
                for table in _TABLES
            }
        except sqlite3.DatabaseError:
            continue
        if found["archived_entries"]:
            saved += 1
            for table, rows in found.items():
                for row in rows:
                    new.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
    new.commit()
    return saved
