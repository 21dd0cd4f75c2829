"""The results that an archive has, and a backup's tournaments and ratings lack."""

from roundhouse.storage.key_list import KeyList
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.streams.store import Store


async def report_results(store: Store, standing: KeyList, settled: KeyList, overtaken: KeyList) -> None:
    """Of the `standing` games, the backup has the `settled` as archived and the `overtaken` as in Redis."""
    log = GameLog(store)
    for game in standing:
        if game in settled or TOURNAMENTS not in (record := await log.record(game)).waits_for:
            continue
        # A table that the backup lacks may be paired again with other seats, so its tournament must ask.
        if game in overtaken or not record.created.tournament:
            [last] = await log.entries(game, record.version - 1, 1)
            stream = game_stream(game)
            due = store.keys.due(stream.partition, TOURNAMENTS)
            await store.redis.zadd(due, {str(stream): last.time.ToMilliseconds()})
