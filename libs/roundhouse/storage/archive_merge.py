"""Choosing between a backup's copy of a game and that of an archive which has outlived its Redis."""

from collections.abc import Iterable
from contextlib import closing

from roundhouse.storage.key_list import KeyList
from roundhouse_eventstore.archive import Archive, Row
from roundhouse_eventstore.keys import Stream
from roundhouse_proto.backup.v1.backup_pb2 import Record


async def find_standing(archive: Archive, backup: Iterable[Record], standing: KeyList) -> None:
    """Add each game of the archive, unless the backup has every entry of that copy and more."""
    with closing(KeyList()) as held, closing(KeyList()) as reached, closing(KeyList()) as longer:
        async for game, _ in archive.editions():
            held.add(game)
        if not len(held):
            return
        last: list[Row] = []
        for record in backup:
            page = record.stream
            if not page.entries or (stream := Stream.parse(page.name.encode())).game not in held:
                continue
            if not page.continues:
                last = await archive.last(stream, 1)
            if not last or page.entries[-1].version > last[0].version:
                longer.add(stream.game)
            if last and any(entry.id == last[0].id for entry in page.entries):
                reached.add(page.name)
        for game in held:
            if game not in longer or any(
                str(each.stream) not in reached for each in (await archive.get(game)).streams
            ):
                standing.add(game)
