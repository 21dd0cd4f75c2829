"""The public bulletin for each event. It omits reasons, moves, options and embargoed results."""

from collections.abc import Iterable, Sequence

from roundhouse_kernel.messages import Words
from roundhouse_proto.tournaments.v1 import news_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Event
from roundhouse_proto.tournaments.v1.tournament_pb2 import Command
from roundhouse_tournaments.rules.regulations import rfc3339
from roundhouse_tournaments.rules.state import Table, Tournament
from roundhouse_tournaments.rules.tables import open_seats

MAX_NAMED = 6
SUMMARY, ENTRANTS = pb.SECTION_SUMMARY, pb.SECTION_ENTRANTS
TABLES, STANDINGS = pb.SECTION_TABLES, pb.SECTION_STANDINGS

CHANGED = {
    pb.HAPPENING_ENTERED: (SUMMARY, ENTRANTS, STANDINGS),
    pb.HAPPENING_CHECKED_IN: (SUMMARY, ENTRANTS),
    pb.HAPPENING_WITHDREW: (SUMMARY, ENTRANTS, STANDINGS),
    pb.HAPPENING_SUBSTITUTED: (SUMMARY, ENTRANTS, TABLES, STANDINGS),
    pb.HAPPENING_ROUND_PAIRED: (SUMMARY, TABLES, STANDINGS),
    pb.HAPPENING_TABLE_OPENED: (SUMMARY, TABLES),
    pb.HAPPENING_NO_SHOW: (SUMMARY, ENTRANTS),
    pb.HAPPENING_TABLE_FINISHED: (SUMMARY, TABLES, STANDINGS),
    pb.HAPPENING_RESULT_CORRECTED: (SUMMARY, TABLES, STANDINGS),
    pb.HAPPENING_FINISHED: (SUMMARY, STANDINGS),
    pb.HAPPENING_DRAFTED: (SUMMARY, TABLES),
    pb.HAPPENING_AMENDED: (SUMMARY, ENTRANTS, STANDINGS),
    pb.HAPPENING_PENALISED: (SUMMARY, STANDINGS),
    pb.HAPPENING_RESERVE_CALLED: (SUMMARY, ENTRANTS, TABLES, STANDINGS),
    pb.HAPPENING_ROUTINE: (),
}
"""Any other kind changes the summary alone."""
WITHOUT_DETAILS = {
    "created": pb.HAPPENING_CREATED,
    "started": pb.HAPPENING_STARTED,
    "drafted": pb.HAPPENING_DRAFTED,
    "put_off": pb.HAPPENING_PUT_OFF,
    "deadline_passed": pb.HAPPENING_DEADLINE_PASSED,
    "finished": pb.HAPPENING_FINISHED,
}
LINES = {
    pb.HAPPENING_CREATED: Words("log.tournament.created", "Registration opens."),
    pb.HAPPENING_ENTERED: Words("log.tournament.entered", "Entered: {names}."),
    pb.HAPPENING_CHECKED_IN: Words("log.tournament.checked_in", "{names} checks in."),
    pb.HAPPENING_WITHDREW: Words("log.tournament.withdrew", "{names} is out of the tournament."),
    pb.HAPPENING_SUBSTITUTED: Words("log.tournament.substituted", "{names} comes in as a substitute."),
    pb.HAPPENING_STARTED: Words("log.tournament.started", "The tournament starts."),
    pb.HAPPENING_ROUND_PAIRED: Words("log.tournament.round_paired", "Round {round} is paired."),
    pb.HAPPENING_TABLE_OPENED: Words("log.tournament.table_opened", "Round {round}, table {table} opens."),
    pb.HAPPENING_NO_SHOW: Words(
        "log.tournament.no_show", "Absent from round {round}, table {table}: {names}."
    ),
    pb.HAPPENING_TABLE_FINISHED: Words(
        "log.tournament.table_finished", "Round {round}, table {table} is over."
    ),
    pb.HAPPENING_RESULT_CORRECTED: Words(
        "log.tournament.result_corrected", "The result of round {round}, table {table} is corrected."
    ),
    pb.HAPPENING_PAUSED: Words("log.tournament.paused", "The tournament is paused."),
    pb.HAPPENING_RESUMED: Words("log.tournament.resumed", "The tournament goes on."),
    pb.HAPPENING_DEADLINE_PASSED: Words(
        "log.tournament.deadline_passed", "Time is up. Open tables are scored as they stand."
    ),
    pb.HAPPENING_PUT_OFF: Words("log.tournament.put_off", "The server was down, so everybody has more time."),
    pb.HAPPENING_COMMANDED: Words("log.tournament.commanded", "The organiser gives a command."),
    pb.HAPPENING_FINISHED: Words("log.tournament.finished", "The tournament is over."),
    pb.HAPPENING_DRAFTED: Words("log.tournament.drafted", "The organiser is reviewing the pairings."),
    pb.HAPPENING_AMENDED: Words("log.tournament.amended", "The regulations are amended."),
    pb.HAPPENING_PENALISED: Words("log.tournament.penalised", "The organiser adjusts the points of {names}."),
    pb.HAPPENING_RESERVE_CALLED: Words(
        "log.tournament.reserve_called", "{names} takes a seat in round {round} as the next qualifier."
    ),
}
WON = Words("log.tournament.table_won", "Round {round}, table {table} is won by {names}.")
HELD_UP = Words("log.tournament.held_up", "Tables that were held up have more time.")
MANY_ENTERED = Words("log.tournament.many_entered", "{count} players enter.")


def describe(tournament: Tournament, event: Event) -> pb.Bulletin:
    """Describe the event that was just applied. The text is written on reading, as names can change."""
    bulletin = _by_kind(tournament, event)
    bulletin.version, bulletin.stage = tournament.version, tournament.stage
    bulletin.time = rfc3339(event.time)
    bulletin.changed.extend(CHANGED.get(bulletin.kind, (SUMMARY,)))
    return bulletin


def named_in(bulletin: pb.Bulletin) -> Sequence[str]:
    """Return the entrants whom the bulletin's text names."""
    return bulletin.entrants if len(bulletin.entrants) <= MAX_NAMED else ()


def write_line(bulletin: pb.Bulletin, names: Sequence[str]) -> None:
    line = LINES.get(bulletin.kind)
    if bulletin.kind == pb.HAPPENING_TABLE_FINISHED and names:
        line = WON
    elif bulletin.kind == pb.HAPPENING_ENTERED and not names:
        line = MANY_ENTERED
    elif bulletin.kind == pb.HAPPENING_PUT_OFF and TABLES in bulletin.changed:
        line = HELD_UP
    if line:
        known: dict[str, str | int] = {"round": bulletin.round, "table": bulletin.table}
        known |= {"names": ", ".join(names), "count": len(bulletin.entrants)}
        arguments = {gap: value for gap, value in known.items() if f"{{{gap}}}" in line.template}
        words = Words(line.key, line.template, **arguments)
        bulletin.text = words.english()
        bulletin.phrase.CopyFrom(words.phrase())


def _by_kind(tournament: Tournament, event: Event) -> pb.Bulletin:
    match event.WhichOneof("kind"):
        case "entered":
            return pb.Bulletin(kind=pb.HAPPENING_ENTERED, entrants=tournament.admitted[tournament.version])
        case "returned":
            return pb.Bulletin(kind=pb.HAPPENING_ENTERED, entrants=[event.returned])
        case "checked_in":
            return pb.Bulletin(kind=pb.HAPPENING_CHECKED_IN, entrants=[event.checked_in])
        case "withdrew":
            return pb.Bulletin(kind=pb.HAPPENING_WITHDREW, entrants=[event.withdrew])
        case "round_paired":
            return pb.Bulletin(kind=pb.HAPPENING_ROUND_PAIRED, round=len(tournament.rounds))
        case "errand_run" if event.errand_run.key == "errand-1":  # The first item creates the game.
            table = tournament.tables[event.errand_run.game]
            return _at(table, pb.HAPPENING_TABLE_OPENED if table.created else pb.HAPPENING_TABLE_FINISHED)
        case "roll_called" if event.roll_called.absent_seats:
            table = tournament.tables[event.roll_called.game]
            absent = (table.entrants[seat] for seat in event.roll_called.absent_seats)
            return _at(table, pb.HAPPENING_NO_SHOW, absent)
        case "result_heard":
            table = tournament.tables[event.result_heard.game]
            return _at(table, pb.HAPPENING_TABLE_FINISHED, _winners(table))
        case "tables_timed" if tournament.time_called_at == tournament.version:
            return pb.Bulletin(kind=pb.HAPPENING_DEADLINE_PASSED, changed=[TABLES])
        case "tables_timed" if event.tables_timed.put_off:
            return pb.Bulletin(kind=pb.HAPPENING_PUT_OFF, changed=[TABLES])
        case "tables_timed":
            return pb.Bulletin(kind=pb.HAPPENING_ROUTINE, changed=[SUMMARY, TABLES])
        case "bar_set" if event.bar_set.barred and event.bar_set.player in tournament.entrant_of:
            return pb.Bulletin(
                kind=pb.HAPPENING_WITHDREW, entrants=[tournament.entrant_of[event.bar_set.player]]
            )
        case "bar_set" | "player_merged":
            return pb.Bulletin(kind=pb.HAPPENING_ROUTINE, changed=[SUMMARY, ENTRANTS, TABLES, STANDINGS])
        case "reserve_called":
            return _reserve_called(tournament, event.reserve_called.reserve)
        case "commanded":
            return _commanded(tournament, event.commanded)
    return pb.Bulletin(kind=WITHOUT_DETAILS.get(event.WhichOneof("kind") or "", pb.HAPPENING_ROUTINE))


def _commanded(tournament: Tournament, command: Command) -> pb.Bulletin:
    """Only entrants see the audit trail, so a command is named only if its effect is public."""
    match command.WhichOneof("kind"):
        case "start":
            return pb.Bulletin(kind=pb.HAPPENING_STARTED)
        case "pause" if not command.pause.game:
            return pb.Bulletin(kind=pb.HAPPENING_PAUSED)
        case "resume" if not command.resume.game:
            return pb.Bulletin(kind=pb.HAPPENING_RESUMED)
        case "substitute":
            return pb.Bulletin(kind=pb.HAPPENING_SUBSTITUTED, entrants=[command.substitute.entrant])
        case "remove":
            return pb.Bulletin(kind=pb.HAPPENING_WITHDREW, entrants=[command.remove.entrant])
        case "amend":
            return pb.Bulletin(kind=pb.HAPPENING_AMENDED)
        case "penalise":
            return pb.Bulletin(kind=pb.HAPPENING_PENALISED, entrants=[command.penalise.entrant])
        case "call_reserve":
            return _reserve_called(tournament, command.call_reserve.reserve)
        case "delete" | "set_division" | "divide_by_rating":
            return pb.Bulletin(kind=pb.HAPPENING_ROUTINE, changed=[SUMMARY, ENTRANTS, STANDINGS])
        case "swap" | "reseat" | "set_title" | "redraw" | "start_round" | "end_disputes":
            # What follows from these has a bulletin of its own.
            return pb.Bulletin(kind=pb.HAPPENING_ROUTINE, changed=[SUMMARY, TABLES])
        case "correct_result":
            table = tournament.tables[command.correct_result.game]
            if not table.round.embargoed:
                return _at(table, pb.HAPPENING_RESULT_CORRECTED, _winners(table))
    return pb.Bulletin(kind=pb.HAPPENING_COMMANDED)


def _reserve_called(tournament: Tournament, reserve: str) -> pb.Bulletin:
    [(table, _)] = open_seats(tournament, reserve)
    return _at(table, pb.HAPPENING_RESERVE_CALLED, [reserve])


def _at(table: Table, kind: "pb.Happening.ValueType", entrants: Iterable[str] = ()) -> pb.Bulletin:
    return pb.Bulletin(
        kind=kind, round=table.round.number, table=table.number, game=table.game, entrants=entrants
    )


def _winners(table: Table) -> list[str]:
    shown = () if table.round.embargoed else table.result or ()
    return [finish.entrant for finish in shown if finish.place == 1 and not finish.forfeited]
