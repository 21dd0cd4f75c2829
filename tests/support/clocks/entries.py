"""Log entries with given times, for folding clocks."""

from datetime import datetime

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.streams.store import Head
from roundhouse_proto.log.v1.log_pb2 import Entry

HOUR = 3600
LIVE = {"live": {"bank_seconds": 100, "increment_seconds": 5}}
PLAYERS = [{"player": "anna"}, {"player": "ben"}, {"bot": "random"}, {"player": "cleo"}]


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


def then(record, time, *events, mover=None, to=None, aside=False, out_of_turn=False):
    """`to` is the seats that are next; none of them while the game settles."""
    entry = Entry(time={"seconds": time}, platform_events=events)
    if to is not None:
        entry.batch.MergeFrom(type(entry.batch)(turn={"seats": to, "services": ["market"]}, aside=aside))
    if mover is not None:
        entry.batch.move.seat, entry.batch.out_of_turn = mover, out_of_turn
    return record.after(entry, Head(record.version + 1))


def started(clock=LIVE, time=0, tournament=""):
    created = {"game_created": {"seats": PLAYERS, "clock": clock, "tournament": tournament}}
    return then(then(GameRecord("game"), time - 500, created), time, {"game_started": {}}, to=[0])


def change(seat, reason, **holder):
    return {
        "seat_changed": {
            "seat": seat,
            "reason": f"SEAT_CHANGE_{reason}",
            "holder": holder or {"bot": "random"},
        }
    }
