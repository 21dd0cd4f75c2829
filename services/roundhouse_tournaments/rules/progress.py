"""The steps that a tournament takes by itself: starting, pairing and finishing."""

from collections.abc import Sequence

from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event, Finished, Pairing, RoundPaired
from roundhouse_tournaments import pairing
from roundhouse_tournaments.rules.ranking import standings
from roundhouse_tournaments.rules.state import Tournament


def react(tournament: Tournament, now: float) -> list[Event]:
    """Return the events of the next step, if it is due."""
    if tournament.finished or tournament.paused_at is not None:
        return []
    if not tournament.started:
        due = tournament.starts_at is not None and tournament.starts_at <= now
        return [Event(started=pb.Start())] if due else []
    if tournament.open_tables:
        return []
    rounds_left = _has_rounds_left(tournament)
    if rounds_left and not tournament.ending and len(tournament.present()) >= tournament.size.fewest:
        return _pair(tournament)
    # Wait for the outbox, so that a finished tournament's embargoes are lifted and its games rated.
    return [] if tournament.outbox else [Event(finished=Finished(cut_short=rounds_left or tournament.ending))]


def players_to_seat(tournament: Tournament) -> list[str]:
    """Return the players whom the next step would pair, if it is a pairing."""
    under_way = tournament.stage == pb.STAGE_RUNNING and not tournament.ending
    if not under_way or tournament.open_tables or not _has_rounds_left(tournament):
        return []
    return [player for id in tournament.present() if (player := tournament.entrants[id].player)]


def react_if_checked(tournament: Tournament, now: float, checked: set[str]) -> list[Event]:
    """Like `react`, but pair only if every player's account was just checked for a ban."""
    return react(tournament, now) if checked.issuperset(players_to_seat(tournament)) else []


def next_alarm(tournament: Tournament) -> float | None:
    """Return the time of the next timed step, if there is one."""
    if tournament.finished or tournament.paused_at is not None:
        return None
    if not tournament.started:
        return tournament.starts_at
    return min(filter(None, [tournament.deadline, *tournament.no_show_checks.values()]), default=None)


def _has_rounds_left(tournament: Tournament) -> bool:
    regulations = tournament.regulations
    return len(tournament.rounds) < regulations.rounds + (regulations.format == pb.FORMAT_HEATS)


def _pair(tournament: Tournament) -> list[Event]:
    regulations, size, present = tournament.regulations, tournament.size, tournament.present()
    lot = tournament.seed("lot", len(tournament.rounds) + 1).hex()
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


def _paired(tables: Sequence[pairing.Lineup], final: bool = False) -> Event:
    return Event(round_paired=RoundPaired(tables=[Pairing(entrants=table) for table in tables], final=final))
