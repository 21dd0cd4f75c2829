"""The blocking client, which runs the asynchronous client's coroutines in the caller's thread."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from roundhouse.bots import Bot
from roundhouse.client.asynchronous import Api
from roundhouse.client.bot_play import play_seats
from roundhouse.client.session import DEFAULT_PATIENCE, DEFAULT_SILENCE
from roundhouse.client.transport import BlockingTransport
from roundhouse_proto.api.v1.games_pb2 import Game
from roundhouse_proto.api.v1.players_pb2 import Player

if TYPE_CHECKING:
    from roundhouse_proto.api.v1 import calls

P = ParamSpec("P")
T = TypeVar("T")


def _run_sync(work: Awaitable[T]) -> T:
    try:
        next(work.__await__())
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("A method of the client waited for something other than its transport.")


def _iterate_sync(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield _run_sync(anext(items))
    except StopAsyncIteration:
        return
    finally:
        _run_sync(items.aclose())


def _blocking(method: Callable[Concatenate[Api, P], Awaitable[T]]) -> Callable[Concatenate["Client", P], T]:
    def blocking(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return _run_sync(method(self._api, *args, **kwargs))

    wraps(method)(blocking)
    return blocking


def _iterating(
    method: Callable[Concatenate[Api, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate["Client", P], Generator[T, None, None]]:
    def iterating(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        return _iterate_sync(method(self._api, *args, **kwargs))

    wraps(method)(iterating)
    return iterating


class Client:
    """One player's connection to a gateway. Threads may share it.

    With no token, here or in ROUNDHOUSE_TOKEN, it registers a guest called `name` when it first needs one.
    Once the gateway has answered, an outage or a rate limit is waited out for `patience` seconds, and no
    retry acts twice. A stream that sends nothing for `silence` seconds, not even a heartbeat, is opened anew.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        name: str = "Guest",
        patience: float = DEFAULT_PATIENCE,
        silence: float = DEFAULT_SILENCE,
    ) -> None:
        transport = BlockingTransport(url)
        self.url = transport.url
        self._api = Api(transport, token, name, patience, silence)
        self._http = transport.http

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    @property
    def call(self) -> "calls.Call":
        """Make any public call: its request gives its response."""
        return self._call

    @property
    def stream(self) -> "calls.Stream":
        """Follow any public stream across broken connections, with no gap or repeat."""
        return self._stream

    @property
    def token(self) -> str:
        return _run_sync(self._api.token())

    @property
    def player(self) -> Player:
        return _run_sync(self._api.player())

    def seat_bot(self, game: str, bot: Bot) -> Game:
        """Accept the game and have the bot play the caller's seats, until it is over or they are lost."""
        return _run_sync(play_seats(self._api, game, bot))

    create_game = _blocking(Api.create_game)
    games = _iterating(Api.games)
    accept = _blocking(Api.accept)
    join = _blocking(Api.join)
    game = _blocking(Api.game)
    titles = _blocking(Api.titles)
    components = _blocking(Api.components)
    moves = _blocking(Api.moves)
    play = _blocking(Api.play)
    events = _iterating(Api.events)
    watch = _iterating(Api.watch)
    say = _blocking(Api.say)
    watch_chat = _iterating(Api.watch_chat)
    import_game = _blocking(Api.import_game)
    export_game = _blocking(Api.export_game)
    fork = _blocking(Api.fork)
    options = _blocking(Api.options)

    sign_up = _blocking(Api.sign_up)
    sign_in = _blocking(Api.sign_in)
    watch_feed = _iterating(Api.watch_feed)
    ban = _blocking(Api.ban)
    unban = _blocking(Api.unban)

    routes = _blocking(Api.routes)
    graph_routes = _blocking(Api.graph_routes)
    hex_routes = _blocking(Api.hex_routes)
    what_if = _blocking(Api.what_if)
    create_route_job = _blocking(Api.create_route_job)
    route_job = _blocking(Api.route_job)
    route_results = _iterating(Api.route_results)
    cancel_route_job = _blocking(Api.cancel_route_job)

    create_tournament = _blocking(Api.create_tournament)
    next_season = _blocking(Api.next_season)
    tournaments = _iterating(Api.tournaments)
    tournament = _blocking(Api.tournament)
    watch_tournament = _iterating(Api.watch_tournament)
    enter = _blocking(Api.enter)
    check_in = _blocking(Api.check_in)
    withdraw = _blocking(Api.withdraw)
    add_entrants = _iterating(Api.add_entrants)
    replace_guest_token = _blocking(Api.replace_guest_token)
    replace_guest_tokens = _iterating(Api.replace_guest_tokens)
    rename_guest = _blocking(Api.rename_guest)
    preview_sheet = _blocking(Api.preview_sheet)
    entrants = _blocking(Api.entrants)
    tables = _blocking(Api.tables)
    round = _blocking(Api.round)
    groups = _blocking(Api.groups)
    standings = _blocking(Api.standings)
    standings_csv = _blocking(Api.standings_csv)
    command = _blocking(Api.command)
    audit = _blocking(Api.audit)
    leaderboard = _blocking(Api.leaderboard)
    rating_history = _blocking(Api.rating_history)

    def _call(self, request: Any, /) -> Any:
        return _run_sync(self._api.call(request))

    def _stream(self, request: Any, /) -> Generator[Any, None, None]:
        return _iterate_sync(self._api.stream(request))
