"""Refills an archive from a backup, without touching Redis or later play."""

import sqlite3
from contextlib import closing
from pathlib import Path

from roundhouse.storage.archived_games import game_of, record_of
from roundhouse.storage.backup_file import records
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_proto.backup.v1.backup_pb2 import StreamPage


async def restore_lost_games(store: EventStore, path: Path) -> tuple[int, int]:
    """Returns how many lost games were restored, and how many were not."""
    archive, restored = store.transfers.archive, 0
    # A game's streams may lie far apart in the backup, so they are gathered on disk.
    with translate_redis_errors(), closing(sqlite3.connect("")) as gathered:
        await store.losses.audit()
        tombstones = {game: edition async for _, game, edition in store.losses.games()}
        gathered.executescript(
            "CREATE TABLE pages (game, stream, page); CREATE INDEX by_game ON pages (game)"
        )
        for record in records(path):
            page = record.stream
            if page.name and (game := Stream.parse(page.name.encode()).game) in tombstones:
                if not page.continues:
                    gathered.execute("DELETE FROM pages WHERE game = ? AND stream = ?", [game, page.name])
                gathered.execute(
                    "INSERT INTO pages VALUES (?, ?, ?)", [game, page.name, page.SerializeToString()]
                )
        for game, edition in tombstones.items():
            rows = gathered.execute("SELECT page FROM pages WHERE game = ? ORDER BY rowid", [game])
            pages = [StreamPage.FromString(page) for (page,) in rows]
            if any(page.name == str(game_stream(game)) and page.entries for page in pages):
                copy = game_of(pages)
                # A copy from before the end would pass for the whole game.
                if record_of(game, copy.streams).over:
                    restored += bool(await archive.put(copy, await archive.edition(game), edition))
        await store.losses.audit()
        return restored, len(tombstones) - restored
