"""Setting up, showing, importing and exporting the games of a service's titles."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

import grpc
from cachetools import TTLCache
from google.protobuf.message import Message

from roundhouse_eventstore.games.history import PAGE, backwards, batches_in_force
from roundhouse_eventstore.games.log import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import result_of
from roundhouse_eventstore.servicers.checkpoints import Checkpoints
from roundhouse_eventstore.servicers.importing import Importer
from roundhouse_eventstore.servicers.redaction import Redactor
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.streams.store import Head
from roundhouse_kernel import endings, wire
from roundhouse_kernel.batches import open_game
from roundhouse_kernel.draws import rewind_salt
from roundhouse_kernel.envelope import unwrap, wrap
from roundhouse_kernel.errors import Conflict, Malformed, title_not_installed
from roundhouse_kernel.reveals import reveals
from roundhouse_kernel.rules import Rules, S, Title
from roundhouse_kernel.scores import Scoresheet
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.game.v1.game_pb2 import Components
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.service.v1 import title_pb2 as pb
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceServicer
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

M = TypeVar("M", bound=Message)

LIVE_PAGE_SIZE = 16
"""Live listeners ask for pages of up to this many versions, which never queue."""
MAX_CONCURRENT_EXPORTS = 4
CACHE_BYTES = 8 * 2**20
CACHE_SECONDS = 30
"""Responses hold players' names, which must not stay in memory for long after an erasure."""


class TitleServicer(TitleServiceServicer, Generic[S]):
    def __init__(
        self,
        games: Snapshots[S],
        titles: Sequence[Title[S]],
        rules: Rules[S],
        partners: Mapping[str, grpc.aio.Channel],
    ) -> None:
        self._games = games
        self._log = games.log
        self._titles = {title.name: title for title in titles}
        self._components = cache(lambda name: _components(self._title(name)))
        self._importer = Importer(rules, partners)
        self._exporting = asyncio.Semaphore(MAX_CONCURRENT_EXPORTS)
        self._scores: Checkpoints[Scoresheet[S]] = Checkpoints(
            games.log.store, lambda _: Scoresheet(titles[0]), Scoresheet.copy, _scored
        )
        self._responses: TTLCache[Hashable, Any] = TTLCache(CACHE_BYTES, CACHE_SECONDS, getsizeof=_size)

    async def SetUp(self, request: pb.SetUpRequest, context: object) -> pb.SetUpResponse:
        title = self._title(request.title)
        options = unwrap(request.options) or title.options()
        if not isinstance(options, title.options):
            raise Malformed("foreign_options", "Those options are not for {title}.", title=title.name)
        batch = open_game(title, title.fold.empty(), request.players, options, request.seed)
        return pb.SetUpResponse(batch=wire.write_batch(batch))

    async def GetComponents(
        self, request: pb.GetComponentsRequest, context: object
    ) -> pb.GetComponentsResponse:
        return pb.GetComponentsResponse(components=self._components(request.title))

    async def GetView(self, request: pb.GetViewRequest, context: object) -> pb.GetViewResponse:
        game = await self._games.latest(request.game, request.head_id)
        redactor = Redactor(self._title(game.record.created.title), game.record, request.actor)
        if request.HasField("version") and request.version != game.record.version:
            game = await self._games.at(game.record, request.version)
        return redactor.view(game)

    async def ListEvents(self, request: pb.ListEventsRequest, context: object) -> pb.ListEventsResponse:
        if request.after < 0 or request.limit < 0:
            raise Malformed("negative_page", "Neither `after` nor `limit` can be negative.")
        record = await self._log.record(request.game)
        count = min(request.limit or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, record.version - request.after)
        if count <= LIVE_PAGE_SIZE:
            return await self._page(record, request, count, None)
        query = "events", record.seats_of(request.actor), request.after, count, *request.names
        return await self._cached(record, query, lambda job: self._page(record, request, count, job))

    async def ListScores(self, request: pb.ListScoresRequest, context: object) -> pb.ListScoresResponse:
        record = await self._log.record(request.game)

        async def score(job: SlicedJob) -> pb.ListScoresResponse:
            sheet = await self._scores.at(record.id, record.version, job)
            return pb.ListScoresResponse(rounds=sheet.rounds())

        return await self._cached(record, "scores", score)

    async def GetLastReveal(
        self, request: pb.GetLastRevealRequest, context: object
    ) -> pb.GetLastRevealResponse:
        record = await self._log.record(request.game)
        version = await self._last_reveal(record, request.after, request.version, SlicedJob(urgent=True))
        return pb.GetLastRevealResponse(version=version)

    async def Redraw(self, request: pb.RedrawRequest, context: object) -> pb.RedrawResponse:
        record, job = await self._log.record(request.game), SlicedJob(urgent=True)
        if not await self._last_reveal(record, request.to_version, request.version, job):
            return pb.RedrawResponse()
        state = await self._games.states.at(record.id, request.to_version, job)
        salt = rewind_salt(record.id, request.version + 1)
        events = self._title(record.created.title).redraw(state, record.created.seed, salt)
        return pb.RedrawResponse(events=wire.write_events(events))

    async def ChooseSafeMove(
        self, request: pb.ChooseSafeMoveRequest, context: object
    ) -> pb.ChooseSafeMoveResponse:
        title = self._title(request.title)
        safe = title.safe_move([bare for bare in map(unwrap, request.moves) if bare is not None])
        return pb.ChooseSafeMoveResponse(
            move=wire.write_move(request.moves[0].seat, safe),
            declines_offer=request.step in title.offer_steps,
        )

    async def ImportGame(self, request: pb.ImportGameRequest, context: object) -> pb.ImportGameResponse:
        return await self._importer.play(self._title(request.title), request.file)

    async def ExportGame(self, request: pb.ExportGameRequest, context: object) -> pb.ExportGameResponse:
        record = await self._log.record(request.game)
        if not record.finished:
            raise Conflict(
                "not_finished", "A game can be exported once it is over: the file holds its secrets."
            )
        if record.embargoed:
            raise Conflict("embargoed", "This table can be exported once all that share its seed have ended.")
        names = list(request.names)
        return await self._cached(record, ("export", *names), lambda job: self._export(record, names, job))

    def _title(self, name: str) -> Title[S]:
        if name not in self._titles:
            raise title_not_installed(name)
        return self._titles[name]

    async def _cached(
        self, record: GameRecord, query: Hashable, respond: Callable[[SlicedJob], Awaitable[M]]
    ) -> M:
        """Runs background work on a game once for all callers with the same query of the same version."""
        key = record.id, record.head, query
        found: M | None = self._responses.get(key)
        if found is None:
            async with self._games.history_lock(record.id):
                found = self._responses.get(key)
                if found is None:
                    job = SlicedJob()
                    await job.wait_turn()
                    found = await respond(job)
                    if _size(found) <= CACHE_BYTES:
                        self._responses[key] = found
        return found

    async def _page(
        self, record: GameRecord, request: pb.ListEventsRequest, count: int, job: SlicedJob | None
    ) -> pb.ListEventsResponse:
        last = request.after + max(0, count)
        page = pb.ListEventsResponse(version=request.after)
        redactor = Redactor(self._title(record.created.title), record, request.actor)
        for after in range(request.after, last, PAGE):
            entries = await self._log.entries(record.id, after, min(PAGE, last - after))
            for version, entry in enumerate(entries, after + 1):
                if job:
                    await job.pause()
                page.version = version
                page.events.extend(redactor.events(version, entry, request.names))
                if (move := redactor.move(entry)) is not None:
                    page.moves.add(version=version, move=move)
        page.has_more = page.version < record.version
        return page

    async def _last_reveal(self, record: GameRecord, after: int, version: int, job: SlicedJob) -> int:
        """The last version in force after `after`, up to `version`, that revealed anything, or 0."""
        game, title, since = record.id, self._title(record.created.title), []
        async for head, entry in backwards(self._log.store, game, version, job):
            if head.version <= after:
                break
            since.append((head.version, entry))
        state, last = title.fold.copy(await self._games.states.at(game, after, job)), 0
        async for at, entry in job.each(reversed(since)):
            if reveals(title, state, wire.read_events(entry.batch.events)):
                last = at
        return last

    async def _export(self, record: GameRecord, names: list[str], job: SlicedJob) -> pb.ExportGameResponse:
        title, created = self._title(record.created.title), record.created
        async with self._exporting:
            state = await self._games.states.at(record.id, record.version, job)
            result = result_of(record, title.standings(state))
            stored = await batches_in_force(self._log.store, record.id, record.version, job)
            options = unwrap(created.options) or title.options()

            def write() -> bytes:
                batches = map(wire.read_batch, checkpointed(stored))
                return title.write(batches, names, options, created.seed, endings.to_export(result))

            return pb.ExportGameResponse(file=await job.in_thread(write))


def _components(title: Title[S]) -> Components:
    components = wrap(Components, title.components())
    components.fewest_seats, components.most_seats = title.players[0], title.players[-1]
    return components


def _scored(sheet: Scoresheet[S], entry: Entry, head: Head) -> Scoresheet[S]:
    sheet.add(head.version, wire.read_events(entry.batch.events))
    return sheet


def _size(response: Message) -> int:
    """Includes an allowance for the key, so that empty responses count too."""
    return response.ByteSize() + 1024
