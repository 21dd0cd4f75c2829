"""Applies the organiser's commands to a tournament's state."""

from collections.abc import Mapping
from copy import copy
from fractions import Fraction

from roundhouse_proto.lobby.v1 import director_pb2 as director
from roundhouse_proto.lobby.v1.undo_pb2 import RewindRequest
from roundhouse_proto.log.v1.log_pb2 import SEAT_CHANGE_RESIGNED, SeatChanged
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event
from roundhouse_tournaments.rules import draft_edits, format_1, tables
from roundhouse_tournaments.rules.draws import has_rounds_left
from roundhouse_tournaments.rules.regulations import start_time
from roundhouse_tournaments.rules.state import CommandRecord, Table, Tournament


def apply(tournament: Tournament, event: Event) -> None:
    command, kind = event.commanded, event.commanded.WhichOneof("kind")
    named = (copy(tournament.entrants[id]) for id in _entrants_named(command))
    record = CommandRecord(len(tournament.commands) + 1, event.time, command)
    record.entrant, record.other = next(named, None), next(named, None)
    tournament.commands[tournament.version] = record
    if event.HasField("corrected"):
        tables.correct(tournament, tournament.tables[command.correct_result.game], event.corrected, record)
    elif game := table_named(command):
        _apply_table_command(tournament, tournament.tables[game], record)
    elif kind in draft_edits.KINDS:
        draft_edits.apply(tournament, event)
    elif kind == "amend":
        _amend(tournament, event)
    elif kind == "divide_by_rating":
        _set_divisions(tournament, event.divisions)
    else:
        _apply_command(tournament, record)


def table_named(command: pb.Command) -> str:
    """Return the game that a command targets, or "" if it targets the whole tournament."""
    kind = command.WhichOneof("kind")
    return getattr(getattr(command, kind), "game", "") if kind else ""


def withdraw(tournament: Tournament, entrant: str, record: CommandRecord | None = None) -> None:
    tournament.entrants[entrant].withdrawn = True
    for table, seat in tables.open_seats(tournament, entrant):
        change = SeatChanged(seat=seat, reason=SEAT_CHANGE_RESIGNED)
        tables.send(tournament, table, director.ChangeSeatRequest(changes=[change]), record)


def resume(tournament: Tournament, time: float, record: CommandRecord | None = None) -> None:
    if tournament.paused_at is not None:
        _put_off_deadline(tournament, time - tournament.paused_at)
        tournament.paused_at, tournament.timed_from = None, time
    for table in tournament.open_tables.values():
        tables.send(tournament, table, director.ResumeRequest(), record)


def _apply_command(tournament: Tournament, record: CommandRecord) -> None:
    command = record.command
    match command.WhichOneof("kind"):
        case "start":
            tournament.started = True
        case "pause":
            tournament.paused_at = record.time
            for table in tournament.open_tables.values():
                tables.send(tournament, table, director.PauseRequest(), record)
        case "resume":
            resume(tournament, record.time, record)
        case "add_time":
            _put_off_deadline(tournament, command.add_time.seconds)
            tournament.round_seconds += command.add_time.seconds
        case "substitute":
            _substitute(tournament, command.substitute, record)
        case "remove":
            withdraw(tournament, command.remove.entrant, record)
        case "end_and_score":
            played_out = tournament.disputes_until is not None and not has_rounds_left(tournament)
            tournament.started, tournament.paused_at = True, None
            tournament.ending = not played_out
            tournament.draft = tournament.disputes_until = None
            tables.score_as_they_stand(tournament, record)
        case "delete":
            _delete(tournament, command.delete.entrant)
        case "set_division":
            _set_divisions(tournament, {command.set_division.entrant: command.set_division.division})
        case "penalise":
            entrant, points = command.penalise.entrant, Fraction(str(command.penalise.points))
            tournament.penalties[entrant] = tournament.penalties.get(entrant, 0) + points
            tournament.note_new_points()
        case "redraw":
            draft = draft_edits.awaited_draft(tournament)
            draft.edited, draft.outdated, draft.version = False, True, tournament.version
            tournament.redraws += 1
        case "start_round":
            draft_edits.awaited_draft(tournament).approved = True
        case "end_disputes":
            tournament.disputes_until = None
        case "call_reserve":
            tables.seat_reserve(
                tournament, command.call_reserve.entrant, command.call_reserve.reserve, record
            )
            withdraw(tournament, command.call_reserve.entrant)


def _apply_table_command(tournament: Tournament, table: Table, record: CommandRecord) -> None:
    command = record.command
    match command.WhichOneof("kind"):
        case "pause":
            tables.send(tournament, table, director.PauseRequest(), record)
        case "resume":
            tables.send(tournament, table, director.ResumeRequest(), record)
        case "add_time":
            more = command.add_time
            seat = more.seat if more.HasField("seat") else None
            tables.send(tournament, table, director.AddTimeRequest(seat=seat, seconds=more.seconds), record)
        case "move_for":
            given = command.move_for
            seat = given.seat if given.HasField("seat") else None
            move = given.move if given.HasField("move") else None
            tables.send(tournament, table, director.MoveForRequest(seat=seat, move=move), record)
        case "rewind":
            tables.send(tournament, table, RewindRequest(to_version=command.rewind.to_version), record)
        case "end_and_score":
            tables.send(tournament, table, director.AdjudicateRequest(), record)
        case "correct_result":
            assert table.outcome is not None
            tables.set_result(tournament, table, format_1.corrected(table.outcome, command.correct_result))
            tables.rate(tournament, table, record)
            tournament.corrected_in_format_1.add(table.game)


def _put_off_deadline(tournament: Tournament, seconds: float) -> None:
    if tournament.deadline is not None:
        tournament.deadline += seconds
    if tournament.disputes_until is not None:
        tournament.disputes_until += seconds


def _substitute(tournament: Tournament, substitute: pb.Substitute, record: CommandRecord) -> None:
    entrant = tournament.entrants[substitute.entrant]
    if entrant.player:
        tournament.entrant_of.pop(entrant.player, None)  # A merged guest's second entry is not listed.
        tournament.replaced.add(entrant.player)
    if substitute.player:
        entrant.player = substitute.player
        tournament.entrant_of[entrant.player] = entrant.id
        tournament.players.append(entrant.player)
    else:
        entrant.bot = substitute.bot
    tournament.scored_version = tournament.version
    entrant.withdrawn = False
    entrant.checked_in = not (entrant.player and tournament.regulations.rated)
    for table, seat in tables.open_seats(tournament, entrant.id):
        tables.hand_over(tournament, table, seat, record)


def _entrants_named(command: pb.Command) -> list[str]:
    """The entrant whom a command concerns, and any who takes their seat."""
    match command.WhichOneof("kind"):
        case "swap":
            return [command.swap.one.entrant, command.swap.other.entrant]
        case "reseat":
            return [command.reseat.seat.entrant]
        case "call_reserve":
            return [command.call_reserve.entrant, command.call_reserve.reserve]
        case "substitute" | "remove" | "delete" | "set_division" | "penalise" as kind:
            return [getattr(command, kind).entrant]
    return []


def _amend(tournament: Tournament, event: Event) -> None:
    """Nobody's rating is put at stake without their own check-in."""
    created, old, new = tournament.created, copy(tournament.regulations), event.commanded.amend.regulations
    created.regulations.CopyFrom(new)
    created.fewest_seats, created.most_seats = event.seats.fewest, event.seats.most
    if new.starts_at != old.starts_at:
        tournament.starts_at, tournament.timed_from = start_time(new), event.time
    asks_anew = (new.rated and not old.rated) or (new.check_in and not old.check_in)
    if asks_anew or not (new.rated or new.check_in):
        for entrant in tournament.entrants.values():
            entrant.checked_in = not (asks_anew and entrant.player)
    tournament.scored_version = tournament.version


def _set_divisions(tournament: Tournament, divisions: Mapping[str, str]) -> None:
    for entrant, division in divisions.items():
        tournament.entrants[entrant].division = division
    tournament.scored_version = tournament.version


def _delete(tournament: Tournament, entrant: str) -> None:
    tournament.entrant_of.pop(tournament.entrants.pop(entrant).player, None)
    tournament.penalties.pop(entrant, None)
    tournament.scored_version = tournament.version
