"""Deciding what to record of news from the tables. News that is known already is dropped."""

from collections.abc import Iterable, Sequence

from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1.events_pb2 import ErrandRun, Event, ResultHeard, RollCalled
from roundhouse_tournaments.rules.state import Tournament


def hear_result(
    tournament: Tournament, game: str, seats: Sequence[SeatResult], result: Result
) -> list[Event]:
    heard = ResultHeard(game=game, seats=seats, result=result)
    return [Event(result_heard=heard)] if game in tournament.open_tables else []


def note_errands(tournament: Tournament, runs: Iterable[ErrandRun]) -> list[Event]:
    queues = tournament.errands
    return [
        Event(errand_run=run) for run in runs if run.game in queues and queues[run.game][0].key == run.key
    ]


def note_roll_call(tournament: Tournament, called: RollCalled, due: float) -> list[Event]:
    return [Event(roll_called=called)] if tournament.roll_calls.get(called.game) == due else []
