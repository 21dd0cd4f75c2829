"""Drives a tournament's rules in one process, with the time given."""

from datetime import UTC, datetime

from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.result.v1.result_pb2 import (
    GAME_ENDING_PLAYED_OUT,
    OUTCOME_KIND_ABSENT,
    OUTCOME_KIND_PLAYED,
    Result,
)
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, ErrandRun, Event
from roundhouse_tournaments.rules import commands, entries, progress, reports
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.regulations import completed
from roundhouse_tournaments.rules.state import Tournament


def apply(tournament, events, time=0):
    for event in events:
        event.time = time
        evolve(tournament, event)
    return events


def command(tournament, time=0, seats=None, **kind):
    apply(tournament, commands.give(tournament, "organiser", pb.Command(**kind), seats), time)


def settle(tournament, now=0):
    while True:
        runs = [ErrandRun(game=game, key=queue[0].key) for game, queue in tournament.outbox.items()]
        if not apply(
            tournament, reports.record_sent(tournament, runs) or progress.react(tournament, now), now
        ):
            return


def registered(players, in_divisions=(), **regulations):
    """`in_divisions` has a name for each player, or none."""
    tournament = Tournament("t")
    given = completed(pb.Regulations(**{"name": "Open", "title": "1882", "rounds": 3} | regulations))
    created = Created(organiser="organiser", regulations=given, fewest_seats=2, most_seats=6, secret=b"s")
    apply(tournament, [Event(created=created)])
    names = in_divisions or [""] * players
    candidates = [entries.Candidate(f"p{n}", division=name) for n, name in enumerate(names, 1)]
    apply(tournament, entries.add(tournament, candidates))
    return tournament


def started(players, in_divisions=(), **regulations):
    tournament = registered(players, in_divisions, **regulations)
    command(tournament, start={})
    settle(tournament)
    return tournament


def play(tournament, table, absent=(), time=0):
    """Places follow the seats, so the absent must be the last ones."""
    seats, result = [], Result(ending=GAME_ENDING_PLAYED_OUT, rated=tournament.regulations.rated)
    for seat, entrant in enumerate(table.entrants):
        seats.append(SeatResult(seat=seat, player=tournament.entrants[entrant].player))
        result.seats.add(
            seat=seat,
            place=min([seat, *absent]) + 1,
            score=9 - seat,
            kind=OUTCOME_KIND_ABSENT if seat in absent else OUTCOME_KIND_PLAYED,
            forfeited=seat in absent,
            rated=result.rated and seat not in absent,
        )
    return apply(tournament, reports.record_result(tournament, table.game, seats, result), time)


START = 100_000


def announced(created_at=0):
    at = datetime.fromtimestamp(START, UTC).isoformat()
    given = completed(pb.Regulations(name="Open", title="1882", rounds=1, starts_at=at))
    created = Created(organiser="organiser", regulations=given)
    apply(tournament := Tournament("t"), [Event(created=created)], created_at)
    return tournament
