"""Drives tournaments forward. Every step is idempotent, so any replica may run it at any time."""

import asyncio
import heapq
import time
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import ACCOUNT, GAME, Stream, tournament_stream
from roundhouse_eventstore.streams.store import Alarm
from roundhouse_eventstore.uptime import services_of, uptime
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.lobby.v1.director_pb2 import GetResultRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_runtime.scheduling.time_slicing import KeyedLock
from roundhouse_tournaments.rules import deadlines, outages, progress, reports
from roundhouse_tournaments.rules.state import OutboxItem, Tournament
from roundhouse_tournaments.service.account_sync import AccountSync
from roundhouse_tournaments.service.format_1_corrections import Format1Corrections
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.no_shows import find_no_shows
from roundhouse_tournaments.service.outbox import OutboxSender, seats_only_bots
from roundhouse_tournaments.service.players import PlayerDirectory
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.table_time import time_used_at

TABLES_PER_BATCH = 64
"""Work is done in batches, so that a large tournament does not starve the others."""


class _DueWork(NamedTuple):
    version: int
    outbox: list[OutboxItem]
    no_show_checks: dict[str, float]
    due_tables: list[str]
    wait_seconds: int
    created_at: float
    alarm: float | None


class ProcessManager:
    def __init__(self, log: TournamentLog, games: GameLog, channels: Channels, ratings: Ratings) -> None:
        self._log = log
        self._games = games
        self._ratings = ratings
        self._director = DirectorServiceStub(channels["lobby"])
        self._directory = PlayerDirectory(channels)
        self._accounts = AccountSync(log, self._directory, ratings)
        self._sender = OutboxSender(channels, ratings)
        self._format_1_corrections = Format1Corrections(log, channels)
        self._lock = KeyedLock()

    async def handle(self, stream: Stream) -> None:
        handlers = {GAME: self._take_result, ACCOUNT: self._accounts.account_changed}
        try:
            await handlers.get(stream.kind, self._advance)(stream.id)
        except NotFound:
            await self._log.store.dismiss(stream, 0, TOURNAMENTS)

    async def flush_outbox(self, tournament: str, game: str) -> None:
        """Send one table's outbox now, for an organiser who is waiting for the outcome."""

        def first(state: Tournament) -> list[OutboxItem]:
            return list(islice(state.outbox.get(game, ()), 1))

        async with self._lock(tournament):
            while await self._run(tournament, await self._log.read(tournament, first)):
                pass

    async def _take_result(self, game: str) -> None:
        record = await self._games.record(game)
        if record.finished:
            await self._log.store.confirm(game_stream(game), record.head)
            reported = await call(self._director.GetResult, GetResultRequest(game=game))
            if tournament := record.created.tournament:
                record_result = partial(
                    reports.record_result, game=game, seats=reported.seats, result=reported.result
                )
                # A game may name a tournament that is not stored here.
                with suppress(NotFound):
                    await self._log.change(tournament, record_result)
            elif reported.result.rated:
                rated = {
                    record.seat_histories[each.seat].player: each.place
                    for each in reported.result.seats
                    if each.rated
                }
                # After a restore, an archived game may name a player who signed up after the backup.
                known = await self._directory.names(list(rated))
                places = [(player, place) for player, place in rated.items() if player in known]
                await self._ratings.rate(game, record.created.title, places, record.ended_at)
        await self._log.store.dismiss(game_stream(game), record.version, TOURNAMENTS)

    async def _advance(self, tournament: str) -> None:
        """Do one batch of work. Any event that it appends triggers the next batch."""
        async with self._lock(tournament):
            now = await self._compensate_outages(tournament)
            work = await self._log.read(tournament, partial(_due_work, now=now))
            await self._run(tournament, work.outbox)
            for game, due in work.no_show_checks.items():
                check = await find_no_shows(self._games, game, work.wait_seconds, due, now, work.created_at)
                await self._log.change(
                    tournament, partial(reports.record_no_show_check, check=check, due=due)
                )
            if used := {game: await time_used_at(self._games, game, now) for game in work.due_tables}:
                await self._log.change(tournament, partial(deadlines.check_tables, used=used, now=now))
            players = await self._log.read(tournament, progress.players_to_seat)
            await self._accounts.check(tournament, players)
            await self._log.change(
                tournament, partial(progress.react_if_checked, now=now, checked=set(players))
            )
            await self._accounts.check_newcomers(tournament)
            if not work.outbox:
                await self._format_1_corrections.deliver(tournament)
                await self._sleep(tournament, work)

    async def _compensate_outages(self, tournament: str) -> float:
        """Return the last heartbeat as the current time, so that nothing falls due during an outage."""
        since, titles = await self._log.read(
            tournament, lambda state: (state.timed_from, {state.regulations.title, *state.titles})
        )
        services = sorted({service for title in titles for service in services_of(title)})
        last_heartbeat, down = await uptime(self._log.store, since, now := time.time(), services)
        # After a Redis stall a heartbeat may be later than `now`, but outages were read only up to `now`.
        last_heartbeat = min(last_heartbeat, now)
        await self._log.change(tournament, lambda state: outages.postpone(state, down, last_heartbeat))
        return last_heartbeat

    async def _sleep(self, tournament: str, work: _DueWork) -> None:
        """Sleep until the next alarm. This has no effect if the stream has grown since `work` was read."""
        stream = tournament_stream(tournament)
        if work.alarm is None:
            await self._log.store.dismiss(stream, work.version, TOURNAMENTS)
        else:
            await self._log.store.snooze(stream, work.version, Alarm(TOURNAMENTS, work.alarm))

    async def _run(self, tournament: str, outbox: list[OutboxItem]) -> bool:
        """Send outbox items, and return whether any was completed."""
        runs = [run for run in await asyncio.gather(*map(self._sender.run, outbox)) if run]
        if runs:
            await self._log.change(tournament, partial(reports.record_sent, runs=runs))
        return bool(runs)


def _due_work(tournament: Tournament, now: float) -> _DueWork:
    running = tournament.paused_at is None
    due = ((game, at) for game, at in tournament.no_show_checks.items() if running and at <= now)
    outbox = (queue[0] for queue in tournament.outbox.values())
    timed = (game for game in deadlines.due_tables(tournament, now) if game not in tournament.outbox)
    return _DueWork(
        tournament.version,
        heapq.nsmallest(TABLES_PER_BATCH, outbox, key=lambda item: seats_only_bots(item.request)),
        dict(islice(due, TABLES_PER_BATCH)),
        list(islice(timed, TABLES_PER_BATCH)),
        tournament.regulations.no_show_seconds,
        tournament.created_at,
        progress.next_alarm(tournament),
    )
