"""Wiring a service's rules to the log and to gRPC."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Generic

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.parking import run_or_park
from roundhouse_eventstore.servicers.deciding import DecidingServicer
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.servicers.titles import TitleServicer
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.rules import Fold, Rules, S, Title
from roundhouse_kernel.titles import partners_of
from roundhouse_proto.service.v1.deciding_pb2_grpc import add_DecidingServiceServicer_to_server
from roundhouse_proto.service.v1.title_pb2_grpc import add_TitleServiceServicer_to_server
from roundhouse_runtime import rpc
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.threads import ContextThreadPool

LISTING_THREADS = 32


@dataclass(frozen=True)
class RulesService(Generic[S]):
    """A service that decides moves. Its process is `run(RulesService(FOLD, RULES).serve)`."""

    fold: Fold[S]
    rules: Rules[S]
    titles: Sequence[Title[S]] = ()
    """Given only to the service that sets these titles' games up and shows them. They are scored alike."""
    listing_blocks: bool = False
    """Whether `rules.moves` may block, and so must run off the event loop."""
    after_append: Callable[[S], object] | None = None
    """Called on the event loop with the state after each of this service's batches. It must not block."""
    game_servicers: Sequence[Callable[[Snapshots[S]], rpc.Register]] = ()
    """Other servicers of the same process, which read games through its cache."""

    async def serve(self, settings: Settings) -> None:
        """Serves until SIGTERM or SIGINT."""
        async with self.wired(settings) as (servicers, inbox):
            await rpc.serve(settings, servicers, inbox.run())

    @asynccontextmanager
    async def wired(self, settings: Settings) -> AsyncIterator[tuple[list[rpc.Register], Inbox]]:
        """Yields the servicers, and the inbox to run beside them."""
        store, channels = EventStore.open(settings), rpc.Channels(settings)
        log, name = GameLog(store), self.rules.service
        standings = self.titles[0].standings if self.titles else None
        games = Snapshots(log, self.fold, settings.cached_games, standings)
        threads = ContextThreadPool(LISTING_THREADS, "listing")
        deciding = DecidingServicer(
            games, self.rules, threads if self.listing_blocks else None, self.after_append
        )
        servicers: list[rpc.Register] = [
            partial(add_DecidingServiceServicer_to_server, deciding),
            *(servicer(games) for servicer in self.game_servicers),
        ]
        if self.titles:
            partners = {partner: channels[partner] for partner in partners_of(name)}
            titles = TitleServicer(games, self.titles, self.rules, partners)
            servicers.append(partial(add_TitleServiceServicer_to_server, titles))
        inbox = Inbox(store, name, lambda game: run_or_park(log, name, game.id, deciding.take_over))
        try:
            yield servicers, inbox
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            await channels.close()
            await store.close()
