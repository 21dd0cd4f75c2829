"""Applies events to a tournament's state."""

from copy import copy

from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.lobby.v1 import director_pb2 as director
from roundhouse_proto.lobby.v1.undo_pb2 import RewindRequest
from roundhouse_proto.log.v1.log_pb2 import (
    SEAT_CHANGE_RESIGNED,
    SEAT_CHANGE_SUBSTITUTED,
    PlayerMerged,
    SeatChanged,
)
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import BarSet, Entered, Event, PutOff
from roundhouse_tournaments.rules import bulletins, format_1, tables
from roundhouse_tournaments.rules.regulations import start_time
from roundhouse_tournaments.rules.state import CommandRecord, Table, Tournament


def evolve(tournament: Tournament, event: Event) -> None:
    tournament.version += 1
    _apply(tournament, event)
    bulletin = bulletins.describe(tournament, event)
    at_table = (
        {holder.id: holder for holder in tournament.tables[bulletin.game].holders} if bulletin.game else {}
    )
    named = tuple(copy(at_table.get(id, tournament.entrants[id])) for id in bulletins.named_in(bulletin))
    tournament.bulletins.append((bulletin, named))


def _apply(tournament: Tournament, event: Event) -> None:
    match event.WhichOneof("kind"):
        case "created":
            tournament.created, tournament.created_at = event.created, event.time
            tournament.starts_at, tournament.timed_from = start_time(tournament.regulations), event.time
            tournament.players.append(event.created.organiser)
        case "entered":
            _enter(tournament, event.entered)
        case "returned":
            tournament.entrants[event.returned].withdrawn = False
        case "checked_in":
            tournament.entrants[event.checked_in].checked_in = True
        case "withdrew":
            _withdraw(tournament, event.withdrew)
        case "started":
            tournament.started = True
        case "round_paired":
            tables.open_round(tournament, event.round_paired, event.time)
        case "errand_run":
            tables.complete_item(tournament, event.errand_run, event.time)
        case "roll_called":
            tables.apply_no_show_check(tournament, event.roll_called)
        case "result_heard":
            tables.apply_result(tournament, event.result_heard, event.time)
        case "tables_timed":
            tables.call_time(tournament, event.tables_timed)
        case "bar_set":
            _set_disqualified(tournament, event.bar_set, event.time)
        case "player_merged":
            _merge(tournament, event.player_merged.guest, event.player_merged.account)
        case "put_off":
            _put_off(tournament, event.put_off)
        case "deadline_passed":
            tables.score_as_they_stand(tournament)
        case "commanded":
            record = CommandRecord(len(tournament.commands) + 1, event.time, event.commanded)
            if named := record.command.substitute.entrant or record.command.remove.entrant:
                record.entrant = copy(tournament.entrants[named])
            tournament.commands[tournament.version] = record
            if event.HasField("corrected"):
                table = tournament.tables[record.command.correct_result.game]
                tables.correct(tournament, table, event.corrected, record)
            else:
                _apply_command(tournament, record)
        case "finished":
            tournament.finished, tournament.cut_short = True, event.finished.cut_short
        case _:
            raise Unavailable(
                "newer_tournament", "This tournament has an event that the server does not know. Upgrade it."
            )


def table_named(command: pb.Command) -> str:
    """Return the game that a command targets, or "" if it targets the whole tournament."""
    kind = command.WhichOneof("kind")
    return getattr(getattr(command, kind), "game", "") if kind else ""


def _enter(tournament: Tournament, entered: Entered) -> None:
    tournament.entrants |= {entrant.id: entrant for entrant in entered.entrants}
    tournament.entrant_of |= {entrant.player: entrant.id for entrant in entered.entrants if entrant.player}
    tournament.players += (entrant.player for entrant in entered.entrants if entrant.player)
    tournament.admitted[tournament.version] = [entrant.id for entrant in entered.entrants]
    tournament.scored_version = tournament.version


def _withdraw(tournament: Tournament, entrant: str, record: CommandRecord | None = None) -> None:
    tournament.entrants[entrant].withdrawn = True
    for table, seat in tables.open_seats(tournament, entrant):
        change = SeatChanged(seat=seat, reason=SEAT_CHANGE_RESIGNED)
        tables.send(tournament, table, director.ChangeSeatRequest(changes=[change]), record)


def _apply_command(tournament: Tournament, record: CommandRecord) -> None:
    command = record.command
    if game := table_named(command):
        _apply_table_command(tournament, tournament.tables[game], record)
        return
    match command.WhichOneof("kind"):
        case "start":
            tournament.started = True
        case "pause":
            tournament.paused_at = record.time
            for table in tournament.open_tables.values():
                tables.send(tournament, table, director.PauseRequest(), record)
        case "resume":
            _resume(tournament, record.time, record)
        case "add_time":
            _put_off_deadline(tournament, command.add_time.seconds)
            tournament.round_seconds += command.add_time.seconds
        case "substitute":
            _substitute(tournament, command.substitute, record)
        case "remove":
            _withdraw(tournament, command.remove.entrant, record)
        case "end_and_score":
            tournament.started, tournament.ending, tournament.paused_at = True, True, None
            tables.score_as_they_stand(tournament, record)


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


def _resume(tournament: Tournament, time: float, record: CommandRecord | None = None) -> None:
    if tournament.paused_at is not None:
        _put_off_deadline(tournament, time - tournament.paused_at)
        tournament.paused_at, tournament.timed_from = None, time
    for table in tournament.open_tables.values():
        tables.send(tournament, table, director.ResumeRequest(), record)


def _put_off(tournament: Tournament, put_off: PutOff) -> None:
    tournament.timed_from = put_off.outage_end
    if tournament.started:
        tournament.deadline = put_off.until
    else:
        tournament.starts_at = put_off.until


def _put_off_deadline(tournament: Tournament, seconds: float) -> None:
    if tournament.deadline is not None:
        tournament.deadline += seconds


def _substitute(tournament: Tournament, substitute: pb.Substitute, record: CommandRecord) -> None:
    entrant = tournament.entrants[substitute.entrant]
    if entrant.player:
        del tournament.entrant_of[entrant.player]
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
        table.rated_players[seat] = None
        change = SeatChanged(seat=seat, holder=tables.seat_for(entrant), reason=SEAT_CHANGE_SUBSTITUTED)
        tables.send(tournament, table, director.ChangeSeatRequest(changes=[change]), record)


def _set_disqualified(tournament: Tournament, bar: BarSet, time: float) -> None:
    """If the organiser is banned or deleted, an unstarted tournament is called off and any other plays on."""
    tournament.scored_version = tournament.version
    if not bar.barred:
        tournament.disqualified.discard(bar.player)
        return
    tournament.disqualified.add(bar.player)
    if (entrant := tournament.entrant_of.get(bar.player)) and not tournament.entrants[entrant].withdrawn:
        _withdraw(tournament, entrant)
    if bar.player == tournament.created.organiser:
        _resume(tournament, time)
        if not tournament.started:
            tournament.started = tournament.ending = True


def _merge(tournament: Tournament, guest: str, account: str) -> None:
    tournament.players.append(account)
    organises = tournament.created.organiser == guest
    if organises:
        tournament.created.organiser = account
    if guest in tournament.replaced:
        tournament.replaced = tournament.replaced - {guest} | {account}
    entrant = tournament.entrant_of.pop(guest, None)
    if entrant and account in tournament.entrant_of:
        # One player cannot hold two entries, so the account keeps its own.
        _withdraw_if_playing(tournament, entrant)
        entrant = None
    elif entrant:
        tournament.entrants[entrant].player, tournament.entrant_of[account] = account, entrant
    sees_all = tournament.regulations.same_set_up and tournament.created.organiser == account
    if sees_all and account in tournament.entrant_of:
        _withdraw_if_playing(tournament, tournament.entrant_of[account])
    for table in tournament.tables.values():
        for holder in table.holders:
            if holder.player == guest:
                holder.player = account
        # The lobby merges the guest's games too, but cannot know of a table that is yet to be created.
        if (organises or entrant in table.entrants) and (table.result is None or table.round.embargoed):
            merged = PlayerMerged(guest=guest, account=account)
            tables.send(tournament, table, director.MergePlayerRequest(merged=merged))


def _withdraw_if_playing(tournament: Tournament, entrant: str) -> None:
    if not (tournament.finished or tournament.entrants[entrant].withdrawn):
        _withdraw(tournament, entrant)
