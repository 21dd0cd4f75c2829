"""The daily quotas on calls that store something. Each counts for the player and for their address."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from cachetools import LRUCache

from roundhouse_eventstore.quotas import Quota, Quotas
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.throttle.clients import limited_address
from roundhouse_kernel.messages import Words

PLAYERS_PER_ADDRESS = 10
"""An address gets this many players' quotas, so that registering guests cannot evade a quota."""
MOVES_PER_DRAW = 100
"""Moves are paid for in advance, so that most cost no call to Redis."""
BYTES_PER_CALL = 4096
"""A larger request counts as several calls, as some are stored whole."""
PLAYER_CACHE_SIZE = 100_000

MOVES = Quota("moves", 250_000, Words("quota.moves", "moves"))
TOURNAMENTS = Quota("tournaments", 100, Words("quota.tournaments", "new tournaments"))
ENTRANTS = Quota("entrants", 20_000, Words("quota.entrants", "added entrants"))
BOT_TABLES = Quota("bot_tables", 20_000, Words("quota.bot_tables", "tournament tables of bots"))
_SETTINGS = Quota("settings", 2000, Words("quota.settings", "new tokens, mutes, passwords and webhooks"))
_ENTRIES = Quota("entries", 1000, Words("quota.entries", "joinings of games and tournaments"))
_COMMANDS = Quota("commands", 10_000, Words("quota.commands", "organiser's commands and new links"))
QUOTA_BY_CALL = {
    "PostChat": Quota("chat", 5000, Words("quota.chat", "chat lines")),
    "SetProgramme": Quota("programmes", 2000, Words("quota.programmes", "programmes")),
    "ClearProgramme": Quota("clearings", 4000, Words("quota.clearings", "cleared programmes")),
    "CreateToken": _SETTINGS,
    "MutePlayer": _SETTINGS,
    "ChangePassword": _SETTINGS,
    "CreateWebhook": _SETTINGS,
    "JoinGame": _ENTRIES,
    "EnterTournament": _ENTRIES,
    "CreateTournament": TOURNAMENTS,
    "GiveCommand": _COMMANDS,
    "ReplaceGuestToken": _COMMANDS,
    "RenameGuest": _COMMANDS,
}
"""Leaving, withdrawing and revoking only undo one of these calls, so they have no quota."""


class DailyQuotas:
    def __init__(self, store: EventStore, rate_limit: str) -> None:
        self._quotas = Quotas(store, rate_limit)
        self._prepaid_moves: LRUCache[str, int] = LRUCache(PLAYER_CACHE_SIZE)

    @asynccontextmanager
    async def spending(self, quota: Quota, player: str, amount: int = 1) -> AsyncIterator[None]:
        """Refunds if the block is refused."""
        for_address = quota._replace(
            most=quota.most * PLAYERS_PER_ADDRESS,
            unit=Words("quota.by_address", "{unit} from one address", unit=quota.unit),
        )
        async with AsyncExitStack() as spent:
            await spent.enter_async_context(self._quotas.spending(quota, player, amount))
            if address := limited_address():
                await spent.enter_async_context(self._quotas.spending(for_address, address, amount))
            yield

    async def count_move(self, player: str) -> None:
        left = self._prepaid_moves.get(player, 0)
        if left <= 0:
            async with self.spending(MOVES, player, MOVES_PER_DRAW):
                left = self._prepaid_moves.get(player, 0) + MOVES_PER_DRAW
        self._prepaid_moves[player] = left - 1
