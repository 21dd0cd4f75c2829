"""Every public call, paired by name with its handler: `PlayMove` is served by `play_move`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from google.protobuf.descriptor import FileDescriptor
from google.protobuf.message import DecodeError, Message
from pydantic.alias_generators import to_snake

from roundhouse_gateway.api import (
    accounts,
    analysis,
    chat,
    components,
    events,
    feed,
    finished,
    games,
    guest_tokens,
    jobs,
    moves,
    organising,
    programmes,
    ratings,
    seating,
    titles,
    tournaments,
    undo,
)
from roundhouse_gateway.api.forwarding import forwarding_handler
from roundhouse_gateway.auth.tokens import CURRENT_TOKEN
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.throttle.daily_quotas import BYTES_PER_CALL, QUOTA_BY_CALL
from roundhouse_kernel.errors import Malformed, Unauthenticated
from roundhouse_proto.api.v1 import (
    analysis_pb2,
    chat_pb2,
    components_pb2,
    feed_pb2,
    finished_pb2,
    games_pb2,
    jobs_pb2,
    mail_pb2,
    players_pb2,
    programmes_pb2,
    ratings_pb2,
    resigning_pb2,
    scores_pb2,
    seating_pb2,
    tickets_pb2,
    titles_pb2,
    tournaments_pb2,
    undo_pb2,
    webhooks_pb2,
)
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.base.v1.http_pb2 import AUTH_REQUIRED, AUTH_UNSPECIFIED
from roundhouse_runtime.http_binding import Binding, binding

HANDLERS: dict[FileDescriptor, tuple[ModuleType, ...]] = {
    players_pb2.DESCRIPTOR: (accounts, chat),
    tickets_pb2.DESCRIPTOR: (accounts,),
    chat_pb2.DESCRIPTOR: (chat,),
    games_pb2.DESCRIPTOR: (games, moves, events),
    feed_pb2.DESCRIPTOR: (feed,),
    webhooks_pb2.DESCRIPTOR: (),
    mail_pb2.DESCRIPTOR: (),
    titles_pb2.DESCRIPTOR: (titles,),
    components_pb2.DESCRIPTOR: (components,),
    finished_pb2.DESCRIPTOR: (finished,),
    scores_pb2.DESCRIPTOR: (events,),
    undo_pb2.DESCRIPTOR: (undo,),
    programmes_pb2.DESCRIPTOR: (programmes,),
    seating_pb2.DESCRIPTOR: (seating,),
    resigning_pb2.DESCRIPTOR: (seating,),
    analysis_pb2.DESCRIPTOR: (analysis,),
    jobs_pb2.DESCRIPTOR: (jobs,),
    ratings_pb2.DESCRIPTOR: (ratings,),
    tournaments_pb2.DESCRIPTOR: (guest_tokens, tournaments, organising),
}
"""The modules with each file's handlers. A call that has none is forwarded to its service."""
GAME_PATH = "/v1/games/{id}"
"""A call at or under this path is refused before its handler runs, unless the caller may see the game."""
CALLS_WITH_LINK_SECRET = {"GetGame", "JoinGame"}


@dataclass(frozen=True)
class PublicCall:
    binding: Binding
    handler: Callable[[Backend, Any, Player], Awaitable[Any]]
    """Returns the response or, for a stream, an iterator of them. Raises Refusal or RefusalWithNames."""

    async def handle(self, backend: Backend, request: Any, caller: Player) -> Any:
        if self.binding.http.path.startswith(GAME_PATH):
            secret = request.link_secret if self.binding.name in CALLS_WITH_LINK_SECRET else ""
            await backend.games.require_visible(
                request.id, caller.id, secret, joining=self.binding.name == "JoinGame"
            )
        if self.binding.name == "PlayMove":
            await backend.daily_quotas.count_move(caller.id)
        elif quota := QUOTA_BY_CALL.get(self.binding.name):
            async with backend.daily_quotas.spending(
                quota, caller.id, 1 + request.ByteSize() // BYTES_PER_CALL
            ):
                return await self.handler(backend, request, caller)
        return await self.handler(backend, request, caller)

    async def authenticate(self, backend: Backend, token: str | None) -> Player:
        """An anonymous caller is a player with no id."""
        auth = self.binding.http.auth
        if token is None and auth == AUTH_REQUIRED:
            raise Unauthenticated(
                "no_token", "Send a token as `Authorization: Bearer TOKEN`. POST /v1/players gives one."
            )
        if token is None or auth == AUTH_UNSPECIFIED:
            return Player()
        return await backend.authenticator.authenticate(token)

    async def answer(self, backend: Backend, request: Any, caller: Player, token: str | None) -> Any:
        """Runs the handler. A player's stream ends when their token is revoked."""
        CURRENT_TOKEN.set(token or "")
        result = await self.handle(backend, request, caller)
        if token and caller.id and self.binding.streams:
            return backend.authenticator.while_valid(token, result)
        return result


def bearer_token(credentials: str | None) -> str | None:
    """The token in an `Authorization` header. Any other scheme gives an empty token, which is invalid."""
    if credentials is None:
        return None
    scheme, _, token = credentials.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def read_message(data: bytes, kind: type[Message]) -> Message:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise Malformed("not_protobuf", "The request is not a {type}.", type=kind.__name__) from None


def public_calls() -> list[PublicCall]:
    calls = []
    for file, modules in HANDLERS.items():
        functions = {name: value for module in modules for name, value in vars(module).items()}
        for service in file.services_by_name.values():
            for method in service.methods:
                handler = functions.get(to_snake(method.name)) or forwarding_handler(method)
                calls.append(PublicCall(binding(method), handler))
    return calls
