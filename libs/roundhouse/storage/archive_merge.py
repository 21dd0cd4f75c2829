"""Chooses between a backup's copy of a game and the copy in an archive that has outlived its Redis."""

from collections.abc import Iterable
from contextlib import closing

from roundhouse.storage.key_scan import DiskSet
from roundhouse_eventstore.archive import Archive, Row
from roundhouse_eventstore.keys import Stream
from roundhouse_proto.backup.v1.backup_pb2 import Record


async def find_archive_wins(archive: Archive, backup: Iterable[Record], archive_wins: DiskSet) -> None:
    """Adds each archived game to `archive_wins`, unless the backup has all of its entries and more."""
    with closing(DiskSet()) as archived, closing(DiskSet()) as covered, closing(DiskSet()) as longer:
        async for game, _ in archive.editions():
            archived.add(game)
        if not len(archived):
            return
        last: list[Row] = []
        for record in backup:
            page = record.stream
            if not page.entries or (stream := Stream.parse(page.name.encode())).game not in archived:
                continue
            if not page.continues:
                last = await archive.last(stream, 1)
            if not last or page.entries[-1].version > last[0].version:
                longer.add(stream.game)
            if last and any(entry.id == last[0].id for entry in page.entries):
                covered.add(page.name)
        for game in archived:
            if game not in longer or any(
                str(each.stream) not in covered for each in (await archive.get(game)).streams
            ):
                archive_wins.add(game)
