"""Works out who is notified of a change to a game. An append stores the answer in its last entry."""

from collections.abc import Iterable, Iterator

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import verdict_on
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Tiding
from roundhouse_proto.result.v1 import result_pb2

NOTICES = "notices"
"""The service that copies notifications to players' feeds."""

_ENDINGS = {
    result_pb2.GAME_ENDING_ADJUDICATED: log_pb2.NEWS_ADJUDICATED,
    result_pb2.GAME_ENDING_CONCEDED: log_pb2.NEWS_ADJUDICATED,
    result_pb2.GAME_ENDING_WALKOVER: log_pb2.NEWS_WALKOVER,
    result_pb2.GAME_ENDING_ABANDONED: log_pb2.NEWS_ABANDONED,
}


def notifications(before: GameRecord, after: GameRecord) -> list[Tiding]:
    """A game in which one player holds every seat, or that only bots ever played, notifies nobody."""
    if _is_solitary(after):
        return []
    return [
        Tiding(player=player, news=news)
        for news, players in _recipients(before, after)
        for player in sorted(players)
    ]


def _is_solitary(record: GameRecord) -> bool:
    player = record.seat_histories[0].player if record.seat_histories else ""
    one_holder = all(history.player == player for history in record.seat_histories)
    return one_holder and not (player and record.bot_seats)


def _recipients(before: GameRecord, after: GameRecord) -> Iterator[tuple["log_pb2.News.ValueType", set[str]]]:
    if after.over:
        everybody = {history.player for history in after.seat_histories} - {""}
        if not before.over:
            yield _ending(after), everybody
        elif after.result != before.result:
            yield log_pb2.NEWS_CORRECTED, everybody
        return
    every_seat = range(len(after.seats))
    if before.version == 0 and after.created.tournament:
        yield log_pb2.NEWS_PAIRED, _players(after, every_seat)
    elif before.version == 0:
        yield log_pb2.NEWS_INVITED, _players(after, after.unaccepted)
    elif after.seats is not before.seats:
        swapped = (
            seat
            for seat in every_seat
            if after.seat_histories[seat].change == log_pb2.SEAT_CHANGE_SUBSTITUTED
            and after.seats[seat] != before.seats[seat]
        )
        yield log_pb2.NEWS_SUBSTITUTED, _players(after, swapped)
    if after.undo and after.undo.version > before.version:
        yield log_pb2.NEWS_UNDO_REQUESTED, _players(after, after.undo.awaited)
    had_the_move = set() if before.paused else _players(before, before.last_to_act)
    yield log_pb2.NEWS_TURN, _players(after, after.to_act) - had_the_move


def _ending(record: GameRecord) -> "log_pb2.News.ValueType":
    if record.cancelled:
        return log_pb2.NEWS_CANCELLED
    return _ENDINGS.get(verdict_on(record).ending, log_pb2.NEWS_FINISHED)


def _players(record: GameRecord, seats: Iterable[int]) -> set[str]:
    return {record.seats[seat].player for seat in seats} - {""}
