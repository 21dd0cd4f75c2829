"""Creating, playing and watching games."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from google.protobuf.message import Message

from roundhouse.client.session import Session
from roundhouse_kernel.envelope import wrap
from roundhouse_proto.api.v1 import chat_pb2, components_pb2, finished_pb2, games_pb2, seating_pb2, titles_pb2
from roundhouse_proto.game.v1.clock_pb2 import Clock
from roundhouse_proto.game.v1.game_pb2 import Components, Move, Options
from roundhouse_proto.player.v1.player_pb2 import ChatLine


class Games(Session):
    async def create_game(
        self,
        title: str,
        seats: int | Sequence[games_pb2.Invitation],
        options: Message | None = None,
        *,
        private: bool = False,
        rated: bool = False,
        clock: Clock | None = None,
    ) -> str:
        """The new game's id. A number of seats means that the caller holds them all."""
        if isinstance(seats, int):
            seats = [games_pb2.Invitation(player=(await self.player()).id)] * seats
        if options is not None and not isinstance(options, Options):
            options = wrap(Options, options)
        request = games_pb2.CreateGameRequest(
            title=title, seats=seats, options=options, private=private, rated=rated, clock=clock
        )
        return (await self.call(request)).id

    async def games(self, list: str = "open") -> AsyncGenerator[seating_pb2.ListedGame, None]:
        """The whole of a list: `open`, `watch`, `mine` or `my_turn`."""
        request = seating_pb2.ListGamesRequest(list=list, limit=100)
        while True:
            page = await self.call(request)
            for game in page.games:
                yield game
            if not page.next_cursor:
                return
            request.cursor = page.next_cursor

    async def accept(self, game: str) -> games_pb2.AcceptGameResponse:
        return await self.call(games_pb2.AcceptGameRequest(id=game))

    async def join(
        self, game: str, seat: int | None = None, *, link_secret: str = ""
    ) -> seating_pb2.JoinGameResponse:
        """Take this free seat, or the first. A link seat takes the `link_secret` of the creator's view."""
        return await self.call(seating_pb2.JoinGameRequest(id=game, seat=seat, link_secret=link_secret))

    async def game(self, game: str, version: int | None = None, *, link_secret: str = "") -> games_pb2.Game:
        """The game now, or at a past version. A link's secret shows a private game until it starts."""
        request = games_pb2.GetGameRequest(id=game, version=version, link_secret=link_secret)
        return (await self.call(request)).game

    async def titles(self, language: str = "") -> Sequence[titles_pb2.Title]:
        """What the server plays. With a language such as `pt`, each title brings its own words in it."""
        return (await self.call(titles_pb2.ListTitlesRequest(language=language))).titles

    async def components(self, title: str) -> Components:
        return (await self.call(components_pb2.GetComponentsRequest(title=title))).components

    async def moves(self, game: str) -> games_pb2.ListMovesResponse:
        return await self.call(games_pb2.ListMovesRequest(id=game))

    async def play(self, game: str, version: int, move: Message, seat: int | None = None) -> int:
        """Make a move, as listed or bare (such as `LayTile`). Returns the settled version."""
        wrapped = move if isinstance(move, Move) else wrap(Move, move)
        request = games_pb2.PlayMoveRequest(id=game, version=version, move=wrapped)
        if seat is not None:
            request.move.seat = seat
        return (await self.call(request)).version

    async def events(self, game: str, after: int = 0) -> AsyncGenerator[games_pb2.Update, None]:
        """Every version after this one, so far."""
        while True:
            page = await self.call(games_pb2.ListEventsRequest(id=game, after=after))
            for update in page.events:
                yield update
            if not page.has_more:
                return
            after = page.events[-1].version

    async def watch(self, game: str, after: int = 0) -> AsyncGenerator[games_pb2.Update, None]:
        """Every version after this one, past and then live, for as long as the caller reads."""
        async with aclosing(self.stream(games_pb2.WatchEventsRequest(id=game, after=after))) as responses:
            async for answer in responses:
                yield answer.update

    async def say(self, game: str, text: str) -> int:
        """Post a line to the game's chat, and return its number."""
        return (await self.call(chat_pb2.PostChatRequest(id=game, text=text))).number

    async def watch_chat(self, game: str, after: int = 0) -> AsyncGenerator[ChatLine, None]:
        async with aclosing(self.stream(chat_pb2.WatchChatRequest(id=game, after=after))) as responses:
            async for answer in responses:
                yield answer.line

    async def import_game(self, file: bytes, *, private: bool = True) -> str:
        """The id of a new game that stands where the file ends. The caller holds every seat."""
        return (await self.call(games_pb2.ImportGameRequest(file=file, private=private))).id

    async def export_game(self, game: str) -> bytes:
        return (await self.call(games_pb2.ExportGameRequest(id=game))).file

    async def fork(self, game: str, version: int, *, private: bool = False) -> str:
        """The id of a new game that stands where a finished one did at this version.

        A fork of a private game is always private.
        """
        return (await self.call(finished_pb2.ForkGameRequest(id=game, version=version, private=private))).id

    async def options(self, game: str) -> Options:
        """The options with which a finished game was set up."""
        return (await self.call(finished_pb2.GetOptionsRequest(id=game))).options
