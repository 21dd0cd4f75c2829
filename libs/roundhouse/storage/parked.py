"""Describes parked games for the operator."""

from google.protobuf.text_format import MessageToString

from roundhouse.local.errors import CannotRun
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.parking import parked_games
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.log.v1.log_pb2 import STATUS_PARKED, Entry

LAST_MOVES = 5
_ROW = "{:<34}{:<14}{:<14}{:>7}  {}"


async def list_parked(store: EventStore) -> str:
    log, rows = GameLog(store), []
    async for game in parked_games(store):
        if (record := await log.record(game)).status == STATUS_PARKED:
            version, service, entry = _parking(await log.entries(game))
            rows.append(_ROW.format(f"{game} ", record.created.title, service, version, _time(entry)))
    heading = _ROW.format("GAME", "TITLE", "SERVICE", "VERSION", "PARKED")
    return "\n".join([heading, *sorted(rows)]) if rows else "No game is parked."


async def describe_parked(store: EventStore, game: str) -> str:
    log = GameLog(store)
    record = await log.record(game)
    if record.status != STATUS_PARKED:
        raise CannotRun(f"Game {game} is not parked.")
    entries = await log.entries(game)
    version, service, parking = _parking(entries)
    moves = [
        f"  version {number}: {MessageToString(entry.batch.move, as_one_line=True)}"
        for number, entry in enumerate(entries, 1)
        if entry.batch.HasField("move")
    ]
    text = "\n".join(
        [
            f"Game {game} of {record.created.title} was parked at version {version}, {_time(parking)}.",
            f"Service: {service}",
            f"Step: {record.turn.step}",
            "Last moves:",
            *(moves[-LAST_MOVES:] or ["  none"]),
            "Error:",
            parking.fault.rstrip() or "none was recorded",
        ]
    )
    # An error may quote a player's text, so terminal control characters are escaped.
    return "".join(each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text)


def _parking(entries: list[Entry]) -> tuple[int, str, Entry]:
    return [
        (version, event.game_parked.service, entry)
        for version, entry in enumerate(entries, 1)
        for event in entry.platform_events
        if event.HasField("game_parked")
    ][-1]


def _time(entry: Entry) -> str:
    return f"{entry.time.ToDatetime():%Y-%m-%d %H:%M:%S} UTC"
