"""Scans a store's keys, and keeps sets of names on disk so that a store of any size takes little memory."""

import re
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice
from typing import Self, TypeVar

from roundhouse.storage.key_policies import without_partition
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore

T = TypeVar("T")
PAGE = 500


async def scan(store: EventStore, pattern: str = "*") -> AsyncIterator[str]:
    """Keys without their prefix. A key may repeat, and every key that exists throughout is included."""
    start = f"{store.keys.prefix}:"
    escaped = re.sub(r"[][*?\\]", r"\\\g<0>", start)
    async for key in store.redis.scan_iter(match=escaped + pattern, count=2000):
        yield key.decode().removeprefix(start)


def stream_at(name: str) -> Stream:
    return Stream.parse(without_partition(name).removeprefix("log:").encode())


def paged(items: Iterable[T], size: int = PAGE) -> Iterator[list[T]]:
    remaining = iter(items)
    while page := list(islice(remaining, size)):
        yield page


class DiskSet:
    """A set of strings in a temporary SQLite database."""

    def __init__(self) -> None:
        # With no path, SQLite spills to a private file that has no name.
        self._names = sqlite3.connect("")
        self._names.execute("CREATE TABLE names (name TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, name: str) -> None:
        self._names.execute("INSERT OR IGNORE INTO names VALUES (?)", [name])

    def __contains__(self, name: object) -> bool:
        return bool(self._names.execute("SELECT 1 FROM names WHERE name = ?", [name]).fetchall())

    def __len__(self) -> int:
        count: int = self._names.execute("SELECT count(*) FROM names").fetchone()[0]
        return count

    def __iter__(self) -> Iterator[str]:
        return (name for (name,) in self._names.execute("SELECT name FROM names"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._names.close()
