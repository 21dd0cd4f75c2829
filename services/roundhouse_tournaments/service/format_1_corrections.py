"""Data upgrade: sends format 1's corrections to their games, which never received them."""

from functools import partial

from cachetools import LRUCache

from roundhouse_eventstore.archive.games import archive_incomplete
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_proto.lobby.v1.director_pb2 import CorrectResultRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.log import TOURNAMENT_CACHE_SIZE, TournamentLog


class Format1Corrections:
    """This bypasses the outbox, where a new item would take the key of one that an old stream recorded."""

    def __init__(self, log: TournamentLog, channels: Channels) -> None:
        self._log = log
        self._director = DirectorServiceStub(channels["lobby"])
        self._delivered: LRUCache[str, set[str]] = LRUCache(TOURNAMENT_CACHE_SIZE)

    async def deliver(self, tournament: str) -> None:
        """Idempotent: a game that already has the result stores nothing."""
        games = await self._log.read(tournament, lambda state: set(state.corrected_in_format_1))
        for game in games.difference(self._delivered.get(tournament, ())):
            try:
                await self._deliver(tournament, game)
            except (NotFound, Unavailable) as refusal:
                # A game that the archive has lost cannot be corrected.
                if isinstance(refusal, Unavailable) and refusal.code != archive_incomplete().code:
                    raise
            self._delivered.setdefault(tournament, set()).add(game)

    async def _deliver(self, tournament: str, game: str) -> None:
        """Another replica may send a newer correction meanwhile, so the result is read again afterwards."""
        sent = None
        while (request := await self._log.read(tournament, partial(_request, game=game))) != sent:
            await call(self._director.CorrectResult, request)
            sent = request


def _request(tournament: Tournament, game: str) -> CorrectResultRequest:
    return CorrectResultRequest(game=game, result=tournament.tables[game].outcome)
