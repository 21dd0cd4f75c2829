"""What a tournament does unasked: start, pair and finish."""

from collections.abc import Sequence

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event, Finished, Pairing, RoundPaired
from roundhouse_tournaments import pairing
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.seeds import seed
from roundhouse_tournaments.rules.state import Tournament


def react(tournament: Tournament, now: float) -> list[Event]:
    """The next step, if it is time for one."""
    if tournament.finished or tournament.paused_at is not None:
        return []
    if not tournament.started:
        return [Event(started=pb.Start())] if _has_come(tournament.starts_at, now) else []
    if tournament.open_tables:
        return []
    rounds_left = _has_rounds_left(tournament)
    if rounds_left and not tournament.ending and len(tournament.present()) >= tournament.size.fewest:
        return _pair(tournament)
    # By the time that a tournament shows as finished, its embargoes are lifted and its games rated.
    return (
        [] if tournament.errands else [Event(finished=Finished(cut_short=rounds_left or tournament.ending))]
    )


def players_to_seat(tournament: Tournament) -> list[str]:
    """Those whom the next step would pair, if that is what it would do."""
    under_way = tournament.stage == pb.STAGE_RUNNING and not tournament.ending
    if not under_way or tournament.open_tables or not _has_rounds_left(tournament):
        return []
    return [player for id in tournament.present() if (player := tournament.entrants[id].player)]


def react_vetted(tournament: Tournament, now: float, vetted: set[str]) -> list[Event]:
    """As `react`, but it pairs nobody whose account was not just checked for a ban."""
    return react(tournament, now) if vetted.issuperset(players_to_seat(tournament)) else []


def next_alarm(tournament: Tournament) -> float | None:
    """When there will be something to do, if nothing happens before."""
    if tournament.finished or tournament.paused_at is not None:
        return None
    if not tournament.started:
        return tournament.starts_at
    return min(filter(None, [tournament.deadline, *tournament.roll_calls.values()]), default=None)


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and time <= now


def _has_rounds_left(tournament: Tournament) -> bool:
    regulations = tournament.regulations
    return len(tournament.rounds) < regulations.rounds + (regulations.format == pb.FORMAT_HEATS)


def _pair(tournament: Tournament) -> list[Event]:
    regulations, size, present = tournament.regulations, tournament.size, tournament.present()
    lot = seed(tournament, "lot", len(tournament.rounds) + 1).hex()
    if regulations.format == pb.FORMAT_LEAGUE:
        return [_paired(tables) for tables in pairing.pair_league(present, regulations.rounds, size, lot)]
    seated = set(present)
    points = {line.entrant: line.points for line in standings(tournament) if line.entrant in seated}
    if len(tournament.rounds) == regulations.rounds:
        return [_paired([pairing.pair_final(list(points), size)], final=True)]
    earlier = [table.entrants for table in tournament.tables.values()]
    if regulations.format == pb.FORMAT_HEATS:
        return [_paired(pairing.pair_round(dict.fromkeys(present, 0), earlier, size, lot))]
    return [_paired(pairing.pair_round(points, earlier, size, lot))]


def _paired(tables: Sequence[pairing.Table], final: bool = False) -> Event:
    return Event(round_paired=RoundPaired(tables=[Pairing(entrants=table) for table in tables], final=final))
