"""Handles games' alarms. A game is redelivered from its alarm until an entry is appended."""

import time

from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import CLOCKS, WALKOVERS, GameRecord
from roundhouse_eventstore.streams.store import Alarm
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_proto.game.v1 import clock_pb2
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent, SeatChanged, TimedOut

SEAT_LOST = {
    clock_pb2.TIMEOUT_POLICY_BOT: log_pb2.SEAT_CHANGE_TIMED_OUT,
    clock_pb2.TIMEOUT_POLICY_FORFEIT: log_pb2.SEAT_CHANGE_FORFEITED,
}


async def check_clocks(log: GameLog, actions: GameActions, game: str) -> None:
    record = await log.record(game)
    clocks = record.clocks
    if clocks is None or not clocks.running:
        await log.store.dismiss(game_stream(game), record.version, CLOCKS)
        return
    down = await downtime(log.store, record.created.title, clocks, now := time.time())
    seat = min(clocks.running, key=clocks.deadline)
    deadline = clocks.deadline(seat, down.uncounted)
    # Only a heartbeat after the deadline proves that the platform was up for the player's whole time.
    if seat in clocks.flagged or deadline <= down.last_heartbeat:
        await _time_out(log, actions, record, seat)
    elif down.grace_periods and down.grace_periods[-1].end > now:
        # An entry credits only past downtime, so wait for the grace period to end instead of appending many.
        await log.store.snooze(game_stream(game), record.version, Alarm(CLOCKS, deadline))
    elif clocks.deadline(seat) <= down.last_heartbeat:
        # Appending any entry credits the outages to the clocks and reschedules the alarm.
        await log.append(record, [Entry()])


async def _time_out(log: GameLog, actions: GameActions, record: GameRecord, seat: int) -> None:
    timed_out = PlatformEvent(timed_out=TimedOut(seat=seat))
    safe = await actions.safe_move(record, seat)
    reason = SEAT_LOST.get(record.created.clock.on_timeout)
    if reason is None or safe.declines_offer:
        await actions.move_for(record, seat, safe.move, timed_out)
    else:
        events = await actions.change_seats(record, [SeatChanged(seat=seat, reason=reason)])
        await log.append(record, [Entry(platform_events=[timed_out, *events])])


async def end_walkover(log: GameLog, actions: GameActions, game: str) -> None:
    """End a tournament table as a walkover once its last remaining player has shown up."""
    record = await log.record(game)
    if record.alarm and record.alarm.service == WALKOVERS:
        await log.append(record, [Entry(platform_events=[await actions.adjudication(record)])])
    else:
        await log.store.dismiss(game_stream(game), record.version, WALKOVERS)
