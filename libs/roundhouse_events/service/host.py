"""Wiring a service's rules to the log and to gRPC."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Generic

from roundhouse_events import rpc
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.parking import attempt
from roundhouse_events.log.store import Store
from roundhouse_events.monitoring.threads import Threads
from roundhouse_events.play.rules import Fold, Rules, S, Title
from roundhouse_events.service.deciding import Deciding
from roundhouse_events.service.snapshots import Snapshots
from roundhouse_events.service.titles import Titles
from roundhouse_events.settings import Settings
from roundhouse_proto.service.v1.deciding_pb2_grpc import add_DecidingServiceServicer_to_server
from roundhouse_proto.service.v1.title_pb2_grpc import add_TitleServiceServicer_to_server

LISTING_THREADS = 32


@dataclass(frozen=True)
class Service(Generic[S]):
    """A deciding service. Its process is `run(Service(FOLD, RULES).serve)`."""

    fold: Fold[S]
    rules: Rules[S]
    title: Title[S] | None = None
    """For the one service of a title that sets it up and shows it."""
    partners: Sequence[str] = ()
    """The title's other services, which an import is played through."""
    listing_blocks: bool = False
    """`rules.moves` may wait, so it runs off the event loop."""
    after_append: Callable[[S], object] | None = None
    """Called on the event loop with the state after each of this service's batches. It must not block."""
    servicers: Sequence[rpc.Register] = ()
    """Anything else that the process serves."""
    game_servicers: Sequence[Callable[[Snapshots[S]], rpc.Register]] = ()
    """The same, for those that read games."""

    async def serve(self, settings: Settings) -> None:
        """Until SIGTERM or SIGINT."""
        async with self.wired(settings) as (servicers, inbox):
            await rpc.serve(settings, servicers, inbox.run())

    @asynccontextmanager
    async def wired(self, settings: Settings) -> AsyncIterator[tuple[list[rpc.Register], Inbox]]:
        """What to serve, and the inbox to run beside it."""
        store, channels = Store.open(settings), rpc.Channels(settings)
        log, name = GameLog(store), self.rules.service
        games = Snapshots(log, self.fold, settings.cached_games, self.title.standings if self.title else None)
        threads = Threads(LISTING_THREADS, "listing")
        deciding = Deciding(games, self.rules, threads if self.listing_blocks else None, self.after_append)
        servicers: list[rpc.Register] = [
            partial(add_DecidingServiceServicer_to_server, deciding),
            *self.servicers,
            *(servicer(games) for servicer in self.game_servicers),
        ]
        if self.title:
            partners = {partner: channels[partner] for partner in self.partners}
            titles = Titles(games, self.title, self.rules, partners)
            servicers.append(partial(add_TitleServiceServicer_to_server, titles))
        try:
            yield servicers, Inbox(store, name, lambda game: attempt(log, name, game.id, deciding.take_over))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            await channels.close()
            await store.close()
