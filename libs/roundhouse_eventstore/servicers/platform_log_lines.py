"""The log line of each platform event."""

from roundhouse_kernel.messages import Who, Words
from roundhouse_kernel.wire import unknown_event
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import PlatformEvent, SeatChanged


def describe(event: PlatformEvent) -> Words:
    match event.WhichOneof("kind"):
        case "game_created":
            return Words("log.game_created", "A game of {title} is created.", title=event.game_created.title)
        case "seats_accepted":
            player = Who(event.seats_accepted.seats[0])
            return Words("log.seats_accepted", "{player} joins the table.", player=player)
        case "game_started":
            return Words("log.game_started", "The game starts.")
        case "undo_requested":
            return Words(
                "log.undo_requested",
                "{player} asks to go back to version {version}.",
                player=Who(event.undo_requested.seat),
                version=event.undo_requested.to_version,
            )
        case "undo_agreed":
            return Words(
                "log.undo_agreed", "{player} agrees to the undo.", player=Who(event.undo_agreed.seats[0])
            )
        case "undo_declined":
            return Words(
                "log.undo_declined", "{player} declines the undo.", player=Who(event.undo_declined.seat)
            )
        case "undo_withdrawn":
            return Words(
                "log.undo_withdrawn", "{player} withdraws the undo.", player=Who(event.undo_withdrawn.seat)
            )
        case "game_parked":
            return Words("log.game_parked", "The game is parked after a fault in the server.")
        case "game_unparked":
            return Words("log.game_unparked", "The fault is dealt with, and play goes on.")
        case "seat_changed":
            return _seat_changed(event.seat_changed)
        case "embargo_lifted":
            return Words("log.embargo_lifted", "Every table with this set-up has finished.")
        case "cancelled":
            return Words("log.cancelled", "The game is called off.")
        case "rewound":
            return Words(
                "log.rewound", "Play goes back to version {version}.", version=event.rewound.to_version
            )
        case "adjudicated":
            return Words("log.adjudicated", "The game ends, and is scored as it stands.")
        case "result_recorded":
            return _result_recorded(event.result_recorded)
        case "player_merged":
            return Words("log.player_merged", "A guest signs in to an account.")
        case "paused":
            return Words("log.paused", "The organiser pauses the game.")
        case "resumed":
            return Words("log.resumed", "The organiser resumes the game.")
        case "time_added":
            player, seconds = Who(event.time_added.seat), event.time_added.seconds
            return Words(
                "log.time_added", "{player} is given {seconds} s more.", player=player, seconds=seconds
            )
        case "outage_credited":
            down = event.outage_credited.end.ToMilliseconds() - event.outage_credited.start.ToMilliseconds()
            if event.outage_credited.respite:
                return Words(
                    "log.respite",
                    "The clocks were held for {seconds} s, so that players could come back.",
                    seconds=round(down / 1000),
                )
            return Words(
                "log.outage_credited",
                "The server was down for {seconds} s, which no clock counts.",
                seconds=round(down / 1000),
            )
        case "restored":
            return Words("log.restored", "The game is restored from a backup. Any later moves are gone.")
        case "timed_out":
            return Words("log.timed_out", "{player} is out of time.", player=Who(event.timed_out.seat))
        case "moved_for":
            return Words(
                "log.moved_for", "The organiser moves for {player}.", player=Who(event.moved_for.seat)
            )
    raise unknown_event()


def _result_recorded(recorded: log_pb2.ResultRecorded) -> Words:
    if not recorded.HasField("result"):
        return Words("log.correction_undone", "The organiser takes back the correction of the result.")
    if recorded.result.corrected:
        return Words("log.result_corrected", "The organiser corrects the result.")
    return Words("log.result_imported", "The game ends as its file records.")


def _seat_changed(changed: SeatChanged) -> Words:
    """Lines are shown with the current names, so a line about a player who may be replaced names the seat."""
    seat, player = changed.seat, Who(changed.seat)
    match changed.reason:
        case log_pb2.SEAT_CHANGE_JOINED:
            return Words("log.seat_joined", "Seat {seat} is taken.", seat=seat)
        case log_pb2.SEAT_CHANGE_LEFT:
            return Words("log.seat_left", "Seat {seat} is free again.", seat=seat)
        case log_pb2.SEAT_CHANGE_RESIGNED:
            return Words("log.seat_resigned", "{player} resigns.", player=player)
        case log_pb2.SEAT_CHANGE_TIMED_OUT:
            return Words("log.seat_timed_out", "A bot plays on for {player}.", player=player)
        case log_pb2.SEAT_CHANGE_FORFEITED:
            return Words("log.seat_forfeited", "{player} forfeits the game.", player=player)
        case log_pb2.SEAT_CHANGE_NO_SHOW:
            return Words("log.seat_no_show", "The player of seat {seat} has not turned up.", seat=seat)
        case log_pb2.SEAT_CHANGE_SUBSTITUTED:
            return Words("log.seat_substituted", "A substitute takes seat {seat}.", seat=seat)
    raise unknown_event()
