"""What comes in each title's box."""

from roundhouse_events.errors import NotFound
from roundhouse_events.rpc import call
from roundhouse_events.title_services import title_service
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import components_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.service.v1.title_pb2 import GetComponentsRequest


async def get_components(
    backend: Backend, request: api.GetComponentsRequest, caller: Player
) -> api.GetComponentsResponse:
    title = backend.title_at(title_service(request.title, unknown=NotFound))
    printed = await call(title.GetComponents, GetComponentsRequest(), PROMPT)
    return api.GetComponentsResponse(components=printed.components)
