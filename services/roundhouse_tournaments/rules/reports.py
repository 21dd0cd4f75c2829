"""Decides the events that record reports from tables. Duplicate reports are dropped."""

from collections.abc import Iterable, Sequence

from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.tournaments.v1.events_pb2 import ErrandRun, Event, ResultHeard, RollCalled
from roundhouse_tournaments.rules.state import Tournament


def record_result(
    tournament: Tournament, game: str, seats: Sequence[SeatResult], result: Result
) -> list[Event]:
    reported = ResultHeard(game=game, seats=seats, result=result)
    return [Event(result_heard=reported)] if game in tournament.open_tables else []


def record_sent(tournament: Tournament, runs: Iterable[ErrandRun]) -> list[Event]:
    queues = tournament.outbox
    return [
        Event(errand_run=run) for run in runs if run.game in queues and queues[run.game][0].key == run.key
    ]


def record_no_show_check(tournament: Tournament, check: RollCalled, due: float) -> list[Event]:
    return [Event(roll_called=check)] if tournament.no_show_checks.get(check.game) == due else []
