"""Interprets the seats' outcomes in a game's result."""

from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.result.v1 import result_pb2 as pb

FORFEITS = frozenset([pb.OUTCOME_KIND_RESIGNED, pb.OUTCOME_KIND_FORFEITED, pb.OUTCOME_KIND_ABSENT])
"""The outcomes that place behind all others and earn no points."""

_KIND_AFTER = {
    log_pb2.SEAT_CHANGE_TIMED_OUT: pb.OUTCOME_KIND_TIMED_OUT,
    log_pb2.SEAT_CHANGE_RESIGNED: pb.OUTCOME_KIND_RESIGNED,
    log_pb2.SEAT_CHANGE_FORFEITED: pb.OUTCOME_KIND_FORFEITED,
    log_pb2.SEAT_CHANGE_NO_SHOW: pb.OUTCOME_KIND_ABSENT,
}


def kind_after(change: "log_pb2.SeatChange.ValueType") -> "pb.OutcomeKind.ValueType":
    """The outcome of a seat, going by its last change of hands alone."""
    return _KIND_AFTER.get(change, pb.OUTCOME_KIND_PLAYED)


def standings_in(result: pb.Result) -> list[Standing]:
    return [Standing(seat=each.seat, place=each.place, score=each.score) for each in result.seats]
