"""Playing a game's file through its title's services, in the background and with nothing stored."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Generic

import grpc
from google.protobuf.message import Message

from roundhouse_eventstore.games.limits import MAX_GAME_VERSIONS
from roundhouse_eventstore.servicers.dry_run import remote_decider
from roundhouse_kernel import endings, wire
from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Batch, Rules, S, Title
from roundhouse_kernel.table import Decider, LocalDecider, Table
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.game.v1.game_pb2 import Options
from roundhouse_proto.service.v1.title_pb2 import ImportGameResponse
from roundhouse_runtime.rpc import translate_rpc_errors
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

MAX_CONCURRENT_IMPORTS = 4


class Importer(Generic[S]):
    def __init__(self, rules: Rules[S], partners: Mapping[str, grpc.aio.Channel]) -> None:
        self._rules = rules
        self._partners = partners
        self._importing = asyncio.Semaphore(MAX_CONCURRENT_IMPORTS)

    async def play(self, title: Title[S], file: bytes) -> ImportGameResponse:
        async with self._importing:
            with ExitStack() as streams, translate_rpc_errors():
                deciders: dict[str, Decider[S]] = {self._rules.service: LocalDecider(self._rules)}
                for service, channel in self._partners.items():
                    deciders[service] = streams.enter_context(remote_decider(channel))
                return await SlicedJob().in_thread(lambda: self._play(title, file, deciders))

    def _play(self, title: Title[S], file: bytes, deciders: dict[str, Decider[S]]) -> ImportGameResponse:
        game = title.read(file)
        seed = secrets.token_bytes(SEED_BYTES) if game.seed is None else game.seed
        table = _LimitedTable.set_up(title, deciders, len(game.players), game.options, seed)
        game.play(table)
        played = ImportGameResponse(
            players=game.players,
            options=wrap(Options, game.options),
            seed=seed,
            result=endings.imported(game.result, title, table),
        )
        for batch in checkpointed(table.batches):
            wire.write_batch(batch, played.batches.add())
        return played


class _LimitedTable(Table[S]):
    def play(self, seat: int, move: Message) -> Sequence[Batch]:
        if len(self.batches) > MAX_GAME_VERSIONS:
            raise Refusal(
                "file_too_long", "A stored game has {most} versions at most.", most=MAX_GAME_VERSIONS
            )
        return super().play(seat, move)
