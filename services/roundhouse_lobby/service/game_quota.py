"""Daily quotas on the number and size of the games that a player or a network address stores."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from roundhouse_eventstore.quotas import Quota, Quotas
from roundhouse_kernel.messages import Words

ENTRY_BYTES = 100
"""Redis's overhead for each entry."""

GAMES = Quota("games", 500, Words("quota.games", "new games"))
KILOBYTES = Quota("game_kb", 50_000, Words("quota.game_kb", "kB of new, imported and forked games"))
# A guest can create more guests, so addresses have quotas too. They are larger, as a club may share one.
ADDRESS_GAMES = Quota("address_games", 10_000, Words("quota.address_games", "new games from one address"))
ADDRESS_KILOBYTES = Quota(
    "address_game_kb",
    250_000,
    Words("quota.address_game_kb", "kB of new, imported and forked games from one address"),
)


@asynccontextmanager
async def charge_for_game(quotas: Quotas, player: str, address: str, size: int) -> AsyncIterator[None]:
    """Charge for a game of `size` bytes. A refusal, here or in the block, refunds the charge."""
    kilobytes = -(-size // 1000)
    charges = [(GAMES, player, 1), (KILOBYTES, player, kilobytes)]
    if address:
        charges += [(ADDRESS_GAMES, address, 1), (ADDRESS_KILOBYTES, address, kilobytes)]
    async with AsyncExitStack() as spent:
        for charge in charges:
            await spent.enter_async_context(quotas.spending(*charge))
        yield
