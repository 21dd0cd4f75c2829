"""A title's components: its map, tiles and cards."""

from roundhouse_gateway.backend import Backend, call
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.titles import listing_of
from roundhouse_proto.api.v1 import components_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.service.v1.title_pb2 import GetComponentsRequest


async def get_components(
    backend: Backend, request: api.GetComponentsRequest, caller: Player
) -> api.GetComponentsResponse:
    title = backend.title_at(listing_of(request.title, unknown=NotFound).service)
    found = await call(title.GetComponents, GetComponentsRequest(title=request.title))
    return api.GetComponentsResponse(components=found.components)
