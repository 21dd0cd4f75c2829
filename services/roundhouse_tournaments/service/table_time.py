"""Computes from a table's log how much of its playing time it has used."""

from collections.abc import Sequence
from itertools import pairwise

from roundhouse_eventstore.games.log import GameLog, unknown_game
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import BOTS
from roundhouse_eventstore.streams.store import Head
from roundhouse_eventstore.uptime import services_of, uptime
from roundhouse_kernel.time_spans import Span, cut_to, merged
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_runtime.scheduling.time_slicing import SlicedJob
from roundhouse_tournaments.rules.deadlines import TimeUsed


async def time_used_at(games: GameLog, game: str, now: float) -> TimeUsed:
    if not (entries := await games.entries(game)):
        raise unknown_game()
    title = entries[0].platform_events[0].game_created.title
    opened = entries[0].time.ToMilliseconds() / 1000
    outages = (await uptime(games.store, opened, now, services_of(title))).outages
    bot_outages = (await uptime(games.store, opened, now, [BOTS])).outages
    return await time_used(entries, outages, bot_outages, now)


async def time_used(
    entries: Sequence[Entry], outages: Sequence[Span], bot_outages: Sequence[Span], now: float
) -> TimeUsed:
    """The time since the table opened, less pauses, parking, outages, and waits for a bot that was down."""
    times = [min(entry.time.ToMilliseconds() / 1000, now) for entry in entries]
    record, stops = GameRecord(""), list(outages)
    async for entry, (start, end) in SlicedJob().each(zip(entries, pairwise([*times, now]), strict=True)):
        record = record.after(entry, Head(record.version + 1))
        if record.paused or record.parked:
            stops.append(Span(start, end))
        elif BOTS in record.waits_for and set(record.to_act).issubset(record.bot_seats):
            stops += cut_to(bot_outages, start, end)
    stops = cut_to(merged(stops), times[0], now)
    stopped_for = now - stops[-1].start if stops and stops[-1].end == now else 0.0
    return TimeUsed(now - times[0] - sum(stop.end - stop.start for stop in stops), stopped_for)
