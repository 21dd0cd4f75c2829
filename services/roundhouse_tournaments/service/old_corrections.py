"""Bringing the corrections of format 1 to their games, which were never told of them."""

from functools import partial

from cachetools import LRUCache

from roundhouse_eventstore.archive.games import archive_incomplete
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_proto.lobby.v1.director_pb2 import CorrectResultRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.log import KEPT_TOURNAMENTS, TournamentLog


class OldCorrections:
    """These are no errands: a new errand in an old stream would take the place of one that it recorded."""

    def __init__(self, log: TournamentLog, channels: Channels) -> None:
        self._log = log
        self._director = DirectorServiceStub(channels["lobby"])
        self._delivered: LRUCache[str, set[str]] = LRUCache(KEPT_TOURNAMENTS)

    async def deliver(self, tournament: str) -> None:
        """Safe to repeat, as a game that has the result already stores nothing."""
        games = await self._log.read(tournament, lambda state: set(state.corrected_in_format_1))
        for game in games.difference(self._delivered.get(tournament, ())):
            try:
                await self._deliver(tournament, game)
            except (NotFound, Unavailable) as refusal:
                # A lost game has no page to correct.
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
