"""The log line of each platform event."""

from roundhouse_kernel.log_lines import Line, LogLineFormatter
from roundhouse_kernel.messages import Who, Words
from roundhouse_kernel.wire import unknown_event
from roundhouse_proto.log.v1 import log_pb2 as pb

_FORMATTER = LogLineFormatter(version=lambda event: event.to_version)


def describe(event: pb.PlatformEvent) -> Words:
    kind = event.WhichOneof("kind")
    if kind is None:
        raise unknown_event()
    line, details = _LINES[kind], getattr(event, kind)
    return _FORMATTER.filled(line, details) if isinstance(line, Words) else line(details)


def _seats_accepted(accepted: pb.SeatsAccepted) -> Words:
    return Words("log.seats_accepted", "{player} joins the table.", player=Who(accepted.seats[0]))


def _undo_agreed(agreed: pb.UndoAgreed) -> Words:
    return Words("log.undo_agreed", "{player} agrees to the undo.", player=Who(agreed.seats[0]))


def _seat_changed(changed: pb.SeatChanged) -> Words:
    if changed.reason not in _SEAT_CHANGES:
        raise unknown_event()
    return _FORMATTER.filled(_SEAT_CHANGES[changed.reason], changed)


def _result_recorded(recorded: pb.ResultRecorded) -> Words:
    if not recorded.HasField("result"):
        return Words("log.correction_undone", "The organiser takes back the correction of the result.")
    if recorded.result.corrected:
        return Words("log.result_corrected", "The organiser corrects the result.")
    return Words("log.result_imported", "The game ends as its file records.")


def _outage_credited(credit: pb.OutageCredited) -> Words:
    if credit.respite:
        line = Words("log.respite", "The clocks were held for {seconds} s, so that players could come back.")
    else:
        line = Words("log.outage_credited", "The server was down for {seconds} s, which no clock counts.")
    milliseconds = credit.end.ToMilliseconds() - credit.start.ToMilliseconds()
    return _FORMATTER.filled(line, credit, seconds=round(milliseconds / 1000))


_LINES: dict[str, Words | Line] = {
    "game_created": Words("log.game_created", "A game of {title} is created."),
    "seats_accepted": _seats_accepted,
    "game_started": Words("log.game_started", "The game starts."),
    "undo_requested": Words("log.undo_requested", "{player} asks to go back to version {version}."),
    "undo_agreed": _undo_agreed,
    "undo_declined": Words("log.undo_declined", "{player} declines the undo."),
    "undo_withdrawn": Words("log.undo_withdrawn", "{player} withdraws the undo."),
    "game_parked": Words("log.game_parked", "The game is parked after a fault in the server."),
    "game_unparked": Words("log.game_unparked", "The fault is dealt with, and play goes on."),
    "seat_changed": _seat_changed,
    "embargo_lifted": Words("log.embargo_lifted", "Every table with this set-up has finished."),
    "cancelled": Words("log.cancelled", "The game is called off."),
    "rewound": Words("log.rewound", "Play goes back to version {version}."),
    "adjudicated": Words("log.adjudicated", "The game ends, and is scored as it stands."),
    "result_recorded": _result_recorded,
    "player_merged": Words("log.player_merged", "A guest signs in to an account."),
    "paused": Words("log.paused", "The organiser pauses the game."),
    "resumed": Words("log.resumed", "The organiser resumes the game."),
    "time_added": Words("log.time_added", "{player} is given {seconds} s more."),
    "outage_credited": _outage_credited,
    "restored": Words("log.restored", "The game is restored from a backup. Any later moves are gone."),
    "timed_out": Words("log.timed_out", "{player} is out of time."),
    "moved_for": Words("log.moved_for", "The organiser moves for {player}."),
}

# Lines are shown with the current names, so a line about a player who may be replaced names the seat.
_SEAT_CHANGES = {
    pb.SEAT_CHANGE_JOINED: Words("log.seat_joined", "Seat {seat} is taken."),
    pb.SEAT_CHANGE_LEFT: Words("log.seat_left", "Seat {seat} is free again."),
    pb.SEAT_CHANGE_RESIGNED: Words("log.seat_resigned", "{player} resigns."),
    pb.SEAT_CHANGE_TIMED_OUT: Words("log.seat_timed_out", "A bot plays on for {player}."),
    pb.SEAT_CHANGE_FORFEITED: Words("log.seat_forfeited", "{player} forfeits the game."),
    pb.SEAT_CHANGE_NO_SHOW: Words("log.seat_no_show", "The player of seat {seat} has not turned up."),
    pb.SEAT_CHANGE_SUBSTITUTED: Words("log.seat_substituted", "A substitute takes seat {seat}."),
}
