"""Setting up, showing, importing and exporting one title's games."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Generic

import grpc

from roundhouse_events import wire
from roundhouse_events.errors import Conflict, Malformed
from roundhouse_events.log.games import LONGEST_PAGE, USUAL_PAGE
from roundhouse_events.log.undo import in_force
from roundhouse_events.play.batches import open_game
from roundhouse_events.play.chance import SEED_BYTES
from roundhouse_events.play.envelope import unwrap, wrap
from roundhouse_events.play.reveals import last_reveal
from roundhouse_events.play.rules import Rules, S, Title
from roundhouse_events.play.scores import by_round
from roundhouse_events.play.table import Decider, Local, Table
from roundhouse_events.rpc import reaching_service
from roundhouse_events.service.audience import Audience
from roundhouse_events.service.rehearsal import remote
from roundhouse_events.service.snapshots import Snapshots
from roundhouse_proto.game.v1.game_pb2 import Components, Options
from roundhouse_proto.service.v1 import title_pb2 as pb
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceServicer

IMPORTS_AT_ONCE = 2


class Titles(TitleServiceServicer, Generic[S]):
    def __init__(
        self, games: Snapshots[S], title: Title[S], rules: Rules[S], partners: Mapping[str, grpc.aio.Channel]
    ) -> None:
        self._games = games
        self._log = games.log
        self._title = title
        self._components = wrap(Components, title.components())
        self._components.fewest_seats, self._components.most_seats = title.players[0], title.players[-1]
        self._rules = rules
        self._partners = partners
        self._importing = asyncio.Semaphore(IMPORTS_AT_ONCE)

    async def SetUp(self, request: pb.SetUpRequest, context: object) -> pb.SetUpResponse:
        title = self._title
        options = unwrap(request.options) or title.options()
        if not isinstance(options, title.options):
            raise Malformed("foreign_options", "Those options are not for {title}.", title=title.name)
        batch = open_game(title, title.fold.empty(), request.players, options, request.seed)
        return pb.SetUpResponse(batch=wire.write_batch(batch))

    async def GetComponents(
        self, request: pb.GetComponentsRequest, context: object
    ) -> pb.GetComponentsResponse:
        return pb.GetComponentsResponse(components=self._components)

    async def GetView(self, request: pb.GetViewRequest, context: object) -> pb.GetViewResponse:
        game = await self._games.latest(request.game)
        audience = Audience(self._title, game.record, request.actor)
        if request.HasField("version") and request.version != game.record.version:
            game = await self._games.at(game.record, request.version)
        return audience.view(game)

    async def ListEvents(self, request: pb.ListEventsRequest, context: object) -> pb.ListEventsResponse:
        if request.after < 0 or request.limit < 0:
            raise Malformed("negative_page", "Neither `after` nor `limit` can be negative.")
        record = await self._log.record(request.game)
        count = min(request.limit or USUAL_PAGE, LONGEST_PAGE, record.version - request.after)
        entries = await self._log.entries(request.game, request.after, count) if count > 0 else []
        last = request.after + len(entries)
        page = pb.ListEventsResponse(version=last, has_more=last < record.version)
        audience = Audience(self._title, record, request.actor)
        for version, entry in enumerate(entries, request.after + 1):
            page.events.extend(audience.events(version, entry, request.names))
            if (move := audience.move(entry)) is not None:
                page.moves.add(version=version, move=move)
        return page

    async def ListScores(self, request: pb.ListScoresRequest, context: object) -> pb.ListScoresResponse:
        entries = in_force(await self._log.entries(request.game))
        versions = ((version, wire.read_events(entry.batch.events)) for version, entry in entries.items())
        return await asyncio.to_thread(lambda: pb.ListScoresResponse(rounds=by_round(self._title, versions)))

    async def GetLastReveal(
        self, request: pb.GetLastRevealRequest, context: object
    ) -> pb.GetLastRevealResponse:
        entries = in_force(await self._log.entries(request.game, count=request.version))
        versions = ((version, wire.read_events(entry.batch.events)) for version, entry in entries.items())
        return pb.GetLastRevealResponse(version=await asyncio.to_thread(last_reveal, self._title, versions))

    async def ChooseSafeMove(
        self, request: pb.ChooseSafeMoveRequest, context: object
    ) -> pb.ChooseSafeMoveResponse:
        safe = self._title.safe_move([bare for bare in map(unwrap, request.moves) if bare is not None])
        return pb.ChooseSafeMoveResponse(
            move=wire.write_move(request.moves[0].seat, safe),
            declines_offer=request.step in self._title.offer_steps,
        )

    async def ImportGame(self, request: pb.ImportGameRequest, context: object) -> pb.ImportGameResponse:
        async with self._importing:
            with ExitStack() as streams, reaching_service():
                deciders: dict[str, Decider[S]] = {self._rules.service: Local(self._rules)}
                for service, channel in self._partners.items():
                    deciders[service] = streams.enter_context(remote(channel))
                return await asyncio.to_thread(self._play_file, request.file, deciders)

    async def ExportGame(self, request: pb.ExportGameRequest, context: object) -> pb.ExportGameResponse:
        record = await self._log.record(request.game)
        if not record.finished:
            raise Conflict(
                "not_finished", "A game can be exported once it is over: the file holds its secrets."
            )
        if record.embargoed:
            raise Conflict("embargoed", "This table can be exported once all that share its seed have ended.")
        entries = in_force(await self._log.entries(request.game)).values()
        played = [entry.batch for entry in entries if entry.batch.events or entry.batch.HasField("move")]
        batches = [wire.read_batch(batch) for batch in played]
        options, seed = unwrap(record.created.options) or self._title.options(), record.created.seed
        file = await asyncio.to_thread(self._title.write, batches, list(request.names), options, seed)
        return pb.ExportGameResponse(file=file)

    def _play_file(self, file: bytes, deciders: dict[str, Decider[S]]) -> pb.ImportGameResponse:
        game = self._title.read(file)
        seed = secrets.token_bytes(SEED_BYTES) if game.seed is None else game.seed
        table = Table.set_up(self._title, deciders, len(game.players), game.options, seed)
        game.play(table)
        return pb.ImportGameResponse(
            players=game.players,
            options=wrap(Options, game.options),
            seed=seed,
            batches=map(wire.write_batch, table.batches),
        )
