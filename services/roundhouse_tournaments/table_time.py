"""Reading from a table's log how much of its time it has had."""

from roundhouse_events.log.games import GameLog
from roundhouse_events.log.pulse import parts_of, uptime
from roundhouse_events.log.record import BOTS
from roundhouse_tournaments.rules.deadlines import TimeUsed, time_used


async def time_used_at(games: GameLog, game: str, now: float) -> TimeUsed:
    record = await games.record(game)
    entries = await games.entries(game, count=record.version)
    outages = (await uptime(games.store, record.created_at, now, parts_of(record.created.title))).outages
    bot_outages = (await uptime(games.store, record.created_at, now, [BOTS])).outages
    return time_used(entries, outages, bot_outages, now)
