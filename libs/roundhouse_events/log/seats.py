"""Whose result a seat is, and where those who gave theirs up are placed."""

from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import SeatChanged


class Tenure(NamedTuple):
    """What a seat's changes of hands add up to."""

    player: str = ""
    """Whose result it is: the last player to hold the seat, even if a bot has taken over."""
    change: "log_pb2.SeatChange.ValueType" = log_pb2.SEAT_CHANGE_UNSPECIFIED
    given_up_at: int | None = None
    """The version at which it was resigned or forfeited; 0 for a no-show."""

    @property
    def given_up(self) -> bool:
        return self.given_up_at is not None

    def after(self, changed: SeatChanged, version: int) -> "Tenure":
        if changed.holder.player or changed.reason == log_pb2.SEAT_CHANGE_LEFT:
            return Tenure(changed.holder.player, changed.reason)
        if self.given_up:
            return self
        given_up_at = {
            log_pb2.SEAT_CHANGE_RESIGNED: version,
            log_pb2.SEAT_CHANGE_FORFEITED: version,
            log_pb2.SEAT_CHANGE_NO_SHOW: 0,
        }
        return Tenure(self.player, changed.reason, given_up_at.get(changed.reason))


def placed(standings: Sequence[Standing], tenures: Sequence[Tenure]) -> list[Standing]:
    """The title's standings with the seats that were given up behind the rest, and the first to go last."""

    def rank(standing: Standing) -> tuple[bool, int]:
        given_up_at = tenures[standing.seat].given_up_at
        return (False, standing.place) if given_up_at is None else (True, -given_up_at)

    ranks = sorted(map(rank, standings))
    return [
        Standing(seat=each.seat, place=ranks.index(rank(each)) + 1, score=each.score) for each in standings
    ]
