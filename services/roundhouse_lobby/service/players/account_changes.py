"""Updates a player's games after a ban, a deletion or a guest's merge into an account.

The append that changes the account notifies this consumer, which is retried until it finishes.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from roundhouse_eventstore.archive.games import GameLost
from roundhouse_eventstore.games.access import players_of
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import TOURNAMENTS, GameRecord
from roundhouse_eventstore.keys import Stream, account_stream
from roundhouse_eventstore.streams.store import Alarm, VersionConflict, translate_redis_errors
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import seating
from roundhouse_lobby.rules.account import Account
from roundhouse_lobby.rules.seating import Events
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGES, Accounts, StoredAccount
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_lobby.service.index import GameIndex
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Cancelled, Entry, PlatformEvent, PlayerMerged, SeatChanged

IN_FLIGHT_SECONDS = 60
"""A call authenticated before the change may still store a game, so games are revisited for this long."""
MIN_RETRY_SECONDS, MAX_RETRY_SECONDS = 2, 30
MAX_WAIT_SECONDS = 2
POLL_SECONDS = 0.02

logger = logging.getLogger(__name__)


class AccountChanges:
    def __init__(self, log: GameLog, index: GameIndex, accounts: Accounts, actions: GameActions) -> None:
        self._log = log
        self._accounts = accounts
        self._actions = actions
        self._index = index
        self._first_seen: TTLCache[bytes, float] = TTLCache(100_000, 10 * IN_FLIGHT_SECONDS)

    async def process_now(self, player: str) -> None:
        """Update the games now, so that the caller sees the effect. The inbox finishes whatever is left."""
        stream, store = account_stream(player), self._log.store
        due = store.keys.due(stream.partition, TOURNAMENTS)
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await self._update_games(await self._accounts.read(player))
                with translate_redis_errors():
                    while await store.redis.zscore(due, str(stream)) is not None:
                        await asyncio.sleep(POLL_SECONDS)

    async def handle(self, stream: Stream) -> None:
        account, now = await self._accounts.read(stream.id), time.time()
        elapsed = now - self._first_seen.setdefault(account.head.id, now)
        done = await self._update_games(account)
        if (done and elapsed > IN_FLIGHT_SECONDS) or not (account.banned_or_deleted or account.merged_into):
            await self._log.store.dismiss(stream, account.head.version, ACCOUNT_CHANGES)
        else:
            pause = min(max(elapsed, MIN_RETRY_SECONDS), MAX_RETRY_SECONDS)
            await self._log.store.snooze(stream, account.head.version, Alarm(ACCOUNT_CHANGES, now + pause))

    async def _update_games(self, account: StoredAccount) -> bool:
        """Return whether every game was updated."""
        done = True
        if account.merged_into or account.banned_or_deleted:
            await self._log.store.confirm(account_stream(account.id), account.head)
        if account.merged_into:
            move = partial(self._merge_guest, guest=account.id, account=account.merged_into)
            done = await self._change_all(self._index.all_games(account.id), move)
            account = await self._accounts.read(account.merged_into)
        if account.banned_or_deleted:
            remove = partial(self._remove, account=account)
            done &= await self._change_all(self._index.unarchived_games(account.id), remove)
        return done

    async def _change_all(
        self, games: AsyncIterator[str], decide: Callable[[GameRecord], Awaitable[Events]]
    ) -> bool:
        """Apply `decide` to each game. A failure in one game does not block the others."""
        done = await self._index.is_complete()
        async for game in games:
            try:
                while events := await decide(record := await self._log.record(game)):
                    with suppress(VersionConflict):
                        await self._log.append(record, [Entry(platform_events=events)])
            except (NotFound, GameLost):
                continue
            except Refusal as refusal:
                logger.info("Game %s will be visited again: %s", game, refusal.code)
                done = False
        return done

    async def _remove(self, record: GameRecord, account: Account) -> Events:
        """Take a banned or deleted player out of a game. The tournaments service handles its own tables."""
        if record.over or record.created.tournament:
            return []
        if not record.started and record.created.creator == account.id:
            return [PlatformEvent(cancelled=Cancelled())]
        # A solo game keeps nobody waiting, and a ban may be lifted, so the game is left alone.
        if not account.deleted and all(history.player == account.id for history in record.seat_histories):
            return []
        return await self._vacate(record, account.id)

    async def _merge_guest(self, record: GameRecord, guest: str, account: str) -> Events:
        if guest not in players_of(record):
            return []
        one_seat_each = record.created.rated or record.created.tournament
        if one_seat_each and {guest, account} <= {history.player for history in record.seat_histories}:
            return [] if record.over or record.created.tournament else await self._vacate(record, guest)
        return [PlatformEvent(player_merged=PlayerMerged(guest=guest, account=account))]

    async def _vacate(self, record: GameRecord, player: str) -> Events:
        """Leave or resign the player's seats, including any that a bot plays for them."""
        held = [
            seat
            for seat, each in enumerate(record.seat_histories)
            if each.player == player and not each.given_up
        ]
        if not held:
            return []
        if not record.started:
            return seating.leave(record, player)
        resignations = [SeatChanged(seat=seat, reason=log_pb2.SEAT_CHANGE_RESIGNED) for seat in held]
        return await self._actions.change_seats(record, resignations)
