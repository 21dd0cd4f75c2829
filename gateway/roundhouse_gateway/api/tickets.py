"""Tickets for streams."""

from roundhouse_gateway.auth.tickets import TICKET_SECONDS
from roundhouse_gateway.auth.tokens import CURRENT_TOKEN
from roundhouse_gateway.backend import Backend
from roundhouse_proto.api.v1 import tickets_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player


async def create_ticket(
    backend: Backend, request: api.CreateTicketRequest, caller: Player
) -> api.CreateTicketResponse:
    ticket = await backend.tickets.issue(CURRENT_TOKEN.get())
    return api.CreateTicketResponse(ticket=ticket, expires_in=TICKET_SECONDS)
