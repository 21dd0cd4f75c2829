"""Tournaments. Their service speaks the public API itself, so each call is passed on with the caller's id."""

from collections.abc import Awaitable, Callable
from typing import Any

from roundhouse_events.rpc import call
from roundhouse_gateway.backend import Backend
from roundhouse_proto.api.v1.players_pb2 import Player

SECONDS = 30.0
"""A call may have to wait while a large field is paired."""


def _passed_on(method: str) -> Callable[[Backend, Any, Player], Awaitable[Any]]:
    async def handle(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(backend.tournaments, method), request, SECONDS, caller=caller.id)

    return handle


create_tournament = _passed_on("CreateTournament")
list_tournaments = _passed_on("ListTournaments")
get_tournament = _passed_on("GetTournament")
enter_tournament = _passed_on("EnterTournament")
check_in = _passed_on("CheckIn")
withdraw = _passed_on("Withdraw")
add_entrants = _passed_on("AddEntrants")
list_entrants = _passed_on("ListEntrants")
list_tables = _passed_on("ListTables")
get_standings = _passed_on("GetStandings")
export_standings = _passed_on("ExportStandings")
give_command = _passed_on("GiveCommand")
list_commands = _passed_on("ListCommands")
