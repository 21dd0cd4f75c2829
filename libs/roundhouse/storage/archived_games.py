"""Converts archived games to and from the pages of a backup."""

from collections.abc import AsyncIterator, Iterator, Sequence

from roundhouse.storage.key_scan import paged
from roundhouse_eventstore.archive import ArchivedGame, ArchivedStream, Row
from roundhouse_eventstore.games.index_keys import index_keys
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import PARTITIONS, Stream, streams_of
from roundhouse_eventstore.streams.store import EventStore, Head, StreamEntry
from roundhouse_lobby.service.index import position_of
from roundhouse_proto.backup.v1.backup_pb2 import Field, StoredEntry, StreamPage
from roundhouse_proto.log.v1.log_pb2 import Entry


async def tombstones(store: EventStore) -> AsyncIterator[tuple[str, int]]:
    """Each game that has left Redis, with its edition."""
    for partition in range(PARTITIONS):
        async for game, edition in store.redis.hscan_iter(store.keys.tombstones(partition), count=1000):
            yield game.decode(), int(edition)


async def latest_copy(store: EventStore, game: str) -> tuple[Sequence[ArchivedStream], int]:
    """A game's streams and edition in the archive, or its streams in Redis and 0 if it has moved back."""
    own, archive = game_stream(game), store.transfers.archive
    if await store.redis.exists(store.keys.entries(own)):
        [first] = await store.read(own, count=1)
        seats = len(Entry.FromString(first.body).platform_events[0].game_created.seats)
        if streams := await store.transfers.copy(streams_of(game, seats)):
            return streams, 0
    return (await archive.get(game)).streams, await archive.edition(game)


def pages_of(copy: ArchivedStream, archived: bool) -> Iterator[StreamPage]:
    name = str(copy.stream)
    for number, rows in enumerate(paged(copy.entries)):
        entries = (StoredEntry(**row._asdict()) for row in rows)
        yield StreamPage(name=name, archived=archived, continues=number > 0, entries=entries)
    for receipts in paged(copy.receipts.items()):
        fields = (Field(name=key.encode(), value=value) for key, value in receipts)
        yield StreamPage(name=name, archived=archived, continues=True, receipts=fields)


def game_of(pages: Sequence[StreamPage]) -> ArchivedGame:
    streams = []
    for name in dict.fromkeys(page.name for page in pages):
        own = [page for page in pages if page.name == name]
        rows = [Row(each.version, each.format, each.id, each.body) for page in own for each in page.entries]
        receipts = {each.name.decode(): each.value for page in own for each in page.receipts}
        streams.append(ArchivedStream(Stream.parse(name.encode()), rows, receipts))
    return with_list_positions(streams[0].stream.game, streams)


def with_list_positions(game: str, streams: Sequence[ArchivedStream]) -> ArchivedGame:
    """The game with its positions in the lobby's lists, which are derived from its log."""
    record = record_of(game, streams)
    place = position_of(game, Entry.FromString(_own_rows(game, streams)[0].body))
    return ArchivedGame(game, streams, dict.fromkeys(index_keys(record) if record.over else (), place))


def record_of(game: str, streams: Sequence[ArchivedStream]) -> GameRecord:
    rows = _own_rows(game, streams)
    return GameRecord(game).caught_up(StreamEntry(Head(row.version, row.id), row.body) for row in rows)


def _own_rows(game: str, streams: Sequence[ArchivedStream]) -> Sequence[Row]:
    return next(each.entries for each in streams if each.stream == game_stream(game))
