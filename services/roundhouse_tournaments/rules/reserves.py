"""Who takes the seat of an entrant who drops out of a semifinal or the final."""

from roundhouse_kernel.errors import Conflict
from roundhouse_proto.tournaments.v1.events_pb2 import Event, ReserveCalled
from roundhouse_tournaments.rules.ranking import qualifiers
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.rules.tables import open_seats


def before_withdrawal(tournament: Tournament, entrant: str) -> list[Event]:
    """With no reserve left, a bot plays on as at any other table."""
    if tournament.regulations.call_reserves and _is_in_knockout(tournament, entrant):
        return [
            Event(reserve_called=ReserveCalled(entrant=entrant, reserve=id))
            for id in _reserves(tournament)[:1]
        ]
    return []


def reserve_for(tournament: Tournament, entrant: str, wanted: str) -> str:
    if not _is_in_knockout(tournament, tournament.entrant(entrant).id):
        raise Conflict("not_in_knockout", "That entrant has no open seat in a semifinal or the final.")
    wanted = wanted and tournament.entrant(wanted).id
    for reserve in _reserves(tournament):
        if wanted in ("", reserve):
            return reserve
    raise Conflict(
        "no_reserve", "A reserve must be checked in, not withdrawn, and at no table of this round."
    )


def _is_in_knockout(tournament: Tournament, entrant: str) -> bool:
    return any(table.round.knockout for table, _ in open_seats(tournament, entrant))


def _reserves(tournament: Tournament) -> list[str]:
    seated = {id for table in tournament.rounds[-1].tables for id in table.ever_seated}
    return [id for id in qualifiers(tournament) if id not in seated]
