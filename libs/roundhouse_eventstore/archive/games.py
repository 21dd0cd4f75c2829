"""Archived games. A game is stored whole, with its chat, names and programmes, or not at all."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, NamedTuple

from roundhouse_eventstore.archive.database import Database
from roundhouse_eventstore.archive.drivers import SqlConnection
from roundhouse_eventstore.formats import require_known
from roundhouse_eventstore.keys import Stream
from roundhouse_kernel.errors import Unavailable

PAGE = 500
_NO_LIMIT = 2**31 - 1
_ENTRIES = "SELECT version, format, id, body FROM archived_entries WHERE game = ? AND stream = ?"


class Row(NamedTuple):
    """An entry, exactly as Redis held it."""

    version: int
    format: int
    id: bytes
    body: bytes


class ArchivedStream(NamedTuple):
    stream: Stream
    entries: Sequence[Row]
    receipts: Mapping[str, bytes]


class ArchivedGame(NamedTuple):
    id: str
    streams: Sequence[ArchivedStream]
    places: Mapping[str, str]
    """For each index key of the lobby's lists, the game's `TIME-GAME` position under it."""


class Archive:
    """Each copy of a game has an edition, counted from 1. A read names the oldest edition that it accepts.

    Any call may raise Unavailable: `archive_unavailable`, `archive_incomplete` or `newer_format`.
    """

    def __init__(self, url: str) -> None:
        self._database = Database(url)

    async def editions(self) -> AsyncIterator[tuple[str, int]]:
        """Every game's id and edition, by id. A game that has moved back to Redis keeps a stale copy here."""
        statement, last = "SELECT game, edition FROM archived_games WHERE game > ? ORDER BY game LIMIT ?", ""
        while page := await self._select(statement, last, PAGE):
            for last, edition in page:
                yield last, edition

    async def edition(self, game: str) -> int:
        """The edition of the archive's copy, or 0 if there is none."""
        return await self._database.read(lambda connection: _edition(connection, game))

    async def editions_of(self, games: Sequence[str]) -> dict[str, int]:
        """The editions of those games that have a copy."""
        statement = f"SELECT game, edition FROM archived_games WHERE game IN ({','.join('?' * len(games))})"
        return dict(await self._select(statement, *games))

    async def watermarks(self) -> dict[int, int]:
        """By partition, a count of appends that Redis has acknowledged."""
        return dict(await self._select("SELECT part, appends FROM redis_watermarks"))

    async def raise_watermarks(self, counts: Mapping[int, int]) -> None:
        statement = (
            "INSERT INTO redis_watermarks VALUES (?, ?) ON CONFLICT (part) "
            "DO UPDATE SET appends = excluded.appends WHERE redis_watermarks.appends < excluded.appends"
        )
        await self._database.write(
            lambda connection: [connection.execute(statement, row) for row in sorted(counts.items())]
        )

    async def get(self, game: str, edition: int = 1) -> ArchivedGame:
        def select(connection: SqlConnection) -> ArchivedGame:
            _require(connection, game, edition)
            names = connection.execute("SELECT DISTINCT stream FROM archived_entries WHERE game = ?", [game])
            places = connection.execute("SELECT shelf, place FROM archived_places WHERE game = ?", [game])
            return ArchivedGame(
                game, [_stream(connection, game, name) for (name,) in sorted(names)], dict(places)
            )

        return await self._database.read(select)

    async def put(self, game: ArchivedGame, replacing: int = 0, edition: int = 0) -> int | None:
        """Stores the edition after `replacing` and returns its number, or None if `replacing` is not current.

        `edition` asks for a higher number, for a copy that replaces a lost one.
        """
        edition = max(edition, replacing + 1)

        def replace(connection: SqlConnection) -> int | None:
            if not _claim(connection, game.id, replacing, edition):
                return None
            entries = [(game.id, str(each.stream), *row) for each in game.streams for row in each.entries]
            receipts = [
                (game.id, str(each.stream), *item) for each in game.streams for item in each.receipts.items()
            ]
            places = [(game.id, *item) for item in game.places.items()]
            for table, rows in ("entries", entries), ("receipts", receipts), ("places", places):
                connection.execute(f"DELETE FROM archived_{table} WHERE game = ?", [game.id])
                connection.insert(f"archived_{table}", rows)
            return edition

        return await self._database.write(replace)

    async def read(self, stream: Stream, edition: int, after: int, count: int | None) -> list[Row]:
        statement = f"{_ENTRIES} AND version > ? ORDER BY version LIMIT ?"
        limit = _NO_LIMIT if count is None else count
        return _rows(await self._select_stream(stream, edition, statement, after, limit))

    async def last(self, stream: Stream, edition: int) -> list[Row]:
        """One entry, or none if the game has no such stream."""
        return _rows(await self._select_stream(stream, edition, f"{_ENTRIES} ORDER BY version DESC LIMIT 1"))

    async def receipt(self, stream: Stream, edition: int, name: str) -> bytes | None:
        statement = "SELECT value FROM archived_receipts WHERE game = ? AND stream = ? AND name = ?"
        found = await self._select_stream(stream, edition, statement, name)
        return found[0][0] if found else None

    async def places(self, index_key: str, before: str, count: int) -> list[str]:
        """The positions under an index key that come before `before`, newest first."""
        statement = (
            "SELECT place FROM archived_places WHERE shelf = ? AND place < ? ORDER BY place DESC LIMIT ?"
        )
        return [place for (place,) in await self._select(statement, index_key, before, count)]

    def close(self) -> None:
        self._database.close()

    async def _select(self, statement: str, *values: object) -> list[Any]:
        return await self._database.read(lambda connection: connection.execute(statement, values))

    async def _select_stream(
        self, stream: Stream, edition: int, statement: str, *values: object
    ) -> list[Any]:
        def select(connection: SqlConnection) -> list[Any]:
            _require(connection, stream.game, edition)
            return connection.execute(statement, [stream.game, str(stream), *values])

        return await self._database.read(select)


class GameLost(Unavailable):
    """Redis has only the game's tombstone, and the archive lacks that edition."""


def archive_incomplete() -> GameLost:
    return GameLost(
        "archive_incomplete", "This game was archived, but the server's archive lacks its latest copy."
    )


def _edition(connection: SqlConnection, game: str) -> int:
    found = connection.execute("SELECT edition FROM archived_games WHERE game = ?", [game])
    return found[0][0] if found else 0


def _require(connection: SqlConnection, game: str, edition: int) -> None:
    if _edition(connection, game) < edition:
        raise archive_incomplete()


def _claim(connection: SqlConnection, game: str, replacing: int, edition: int) -> bool:
    if replacing:
        statement = "UPDATE archived_games SET edition = ? WHERE game = ? AND edition = ?"
        return bool(connection.execute(f"{statement} RETURNING 1", [edition, game, replacing]))
    statement = "INSERT INTO archived_games VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(connection.execute(statement, [game, edition]))


def _stream(connection: SqlConnection, game: str, name: str) -> ArchivedStream:
    entries = connection.execute(f"{_ENTRIES} ORDER BY version", [game, name])
    statement = "SELECT name, value FROM archived_receipts WHERE game = ? AND stream = ?"
    receipts = connection.execute(statement, [game, name])
    return ArchivedStream(Stream.parse(name.encode()), _rows(entries), dict(receipts))


def _rows(found: list[Any]) -> list[Row]:
    rows = [Row(*row) for row in found]
    require_known(max((row.format for row in rows), default=0))
    return rows
