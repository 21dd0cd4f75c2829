"""A game's record, folded from entries with given times."""

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import judge, result_of
from roundhouse_eventstore.streams.store import Head
from roundhouse_kernel.json_codec import to_document
from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1.log_pb2 import Entry, SeatChange

PASS, VOTE = {"pass_turn": {}}, {"vote_to_end": {"agree": True}}


class Game:
    """Seats are players' ids, or `bot`. By the title's standings, a later seat is better."""

    def __init__(self, *seats, tournament="t", rated=True):
        self.record, self.entries, self.now = GameRecord("g"), [], 0
        holders = [{"bot": "random"} if seat == "bot" else {"player": seat} for seat in seats]
        created = {"seats": holders, "tournament": tournament, "rated": rated}
        self.add({"game_created": created}, {"game_started": {}}, batch={"turn": turn_of(0)})

    def add(self, *events, **fields):
        entry = Entry(time={"seconds": self.now}, platform_events=events, **fields)
        after = self.record.after(entry, head := Head(self.record.version + 1))
        if after.finished and not self.record.finished:
            entry.verdict.CopyFrom(judge(self.record, entry, after))
        self.record = self.record.after(entry, head)
        self.entries.append(entry)
        return self

    def at(self, now):
        self.now = now
        return self

    def comes(self, seat):
        return self.add({"seats_accepted": {"seats": [seat]}}, player=self.record.seats[seat].player)

    def moves(self, count=1, *, last=False):
        """Seats move in turn. With `last`, the last move ends the game by its rules."""
        for left in reversed(range(count)):
            [seat] = self.record.turn.seats
            self._move(seat, PASS, {"step": "over"} if last and not left else None)
        return self

    def times_out(self):
        """The clock makes the safe move."""
        [seat] = self.record.turn.seats
        batch = {"move": {"seat": seat, "rail": PASS}, "turn": turn_of((seat + 1) % len(self.record.seats))}
        return self.add({"timed_out": {"seat": seat}}, batch=batch)

    def agree(self):
        *first, last = range(len(self.record.seats))
        for seat in first:
            self._move(seat, VOTE, turn_of(self.record.turn.seats[0]), aside=True)
        return self._move(last, VOTE, {"step": "over"})

    def changes(self, seat, reason, player=None):
        holder = {"player": player} if player else {"bot": "standard"}
        by_clock = [{"timed_out": {"seat": seat}}] if reason in ("timed_out", "forfeited") else []
        reason = SeatChange.Value(f"SEAT_CHANGE_{reason.upper()}")
        return self.add(*by_clock, {"seat_changed": {"seat": seat, "holder": holder, "reason": reason}})

    def adjudicate(self):
        return self.add({"adjudicated": {"standings": self._standings()}})

    def result(self):
        """The ending, then for each seat its place and outcome, then the rated seats."""
        result = to_document(result_of(self.record, self._standings()))
        seats = result["seats"]
        assert result["rated"] == any(seat["rated"] for seat in seats)
        outcomes = [f"{seat['place']} {seat['kind']}" for seat in seats]
        return result["ending"], outcomes, [seat["seat"] for seat in seats if seat["rated"]]

    def _move(self, seat, move, turn=None, aside=False):
        turn = turn or turn_of((seat + 1) % len(self.record.seats))
        batch = {"move": {"seat": seat, "rail": move}, "turn": turn, "aside": aside}
        return self.add(player=self.record.seats[seat].player, batch=batch)

    def _standings(self):
        count = len(self.record.seats)
        return [Standing(seat=seat, place=count - seat, score=seat) for seat in range(count)]


def turn_of(seat):
    return {"step": "stock", "seats": [seat], "services": ["market"]}
