"""Upgrades format 1's results, which had no typed outcome, so that they count as they did when published."""

from collections.abc import Sequence
from copy import copy

from roundhouse_kernel.outcomes import kind_after
from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.result.v1.result_pb2 import OUTCOME_KIND_PLAYED, Result
from roundhouse_proto.tournaments.v1.tournament_pb2 import CorrectResult
from roundhouse_tournaments.rules.state import Table


def result_of(table: Table, seats: Sequence[SeatResult], rated: bool) -> Result:
    """Build a result without an `ending`, which format 1 did not record."""
    deserted = all(seat.given_up for seat in seats)
    result = Result(rated=rated and not deserted and sum(map(bool, table.rated_players)) > 1)
    for seat, player in zip(seats, table.rated_players, strict=True):
        result.seats.add(
            seat=seat.seat,
            place=len(seats) if deserted else seat.place,
            score=seat.score,
            kind=kind_after(seat.change),
            forfeited=seat.given_up,
            rated=result.rated and bool(player),
        )
    return result


def corrected(before: Result, correction: CorrectResult) -> Result:
    """Apply a format 1 correction, in which a forfeit stood unless the seat was given a better place."""
    result = copy(before)
    result.corrected = True
    for given in correction.result:
        seat = result.seats[given.seat]
        if seat.forfeited and given.place < seat.place:
            seat.forfeited, seat.kind = False, OUTCOME_KIND_PLAYED
        seat.place, seat.score = given.place, given.score
    return result
