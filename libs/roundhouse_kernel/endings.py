"""Exports and checks the result that a file carries when its moves do not show how the game ended."""

from collections.abc import Sequence
from itertools import permutations

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import S, Standing, Title
from roundhouse_kernel.table import Table
from roundhouse_proto.result.v1 import result_pb2 as pb

BY_MOVES = frozenset([pb.GAME_ENDING_PLAYED_OUT, pb.GAME_ENDING_AGREED])
"""The endings that a game's own moves bring about."""

_STAYED = (pb.OUTCOME_KIND_PLAYED, pb.OUTCOME_KIND_TIMED_OUT)


def to_export(result: pb.Result) -> pb.Result | None:
    """The result to write in a file, or None if replaying the moves gives the same one."""
    plain = all(seat.kind == pb.OUTCOME_KIND_PLAYED for seat in result.seats)
    return None if plain and result.ending in BY_MOVES and not result.corrected else _unrated(result)


def imported(result: pb.Result | None, title: Title[S], table: Table[S]) -> pb.Result | None:
    """A file's result, checked against the table at which its moves have been played. It is never rated."""
    if result is None:
        return None
    standings = title.standings(table.state)
    fault = _malformed(result, len(standings)) or _contradiction(result, standings, table)
    if fault:
        raise Refusal("bad_result", "The file's result is refused: {reason}", reason=fault)
    return _unrated(result)


def _malformed(result: pb.Result, seats: int) -> Words | None:
    if not result.ending:
        return Words("result.no_ending", "it names no `ending`.")
    if [each.seat for each in result.seats] != list(range(seats)):
        return Words("result.seats", "`seats` must list the seats 0 to {last}, in order.", last=seats - 1)
    if not all(1 <= each.place <= seats for each in result.seats):
        return Words("result.places", "each `place` must be from 1 to {last}.", last=seats)
    if not all(each.kind and each.forfeited != (each.kind in _STAYED) for each in result.seats):
        return Words("result.kinds", "each seat needs a `kind`, and `forfeited` must agree with it.")
    if result.ending == pb.GAME_ENDING_ABANDONED and not all(each.forfeited for each in result.seats):
        return Words("result.abandoned", "in an abandoned game every seat is forfeited.")
    return None


def _contradiction(result: pb.Result, standings: Sequence[Standing], table: Table[S]) -> Words | None:
    if result.ending in BY_MOVES and not table.turn.finished:
        return Words("result.unfinished", "by its `ending` the moves end the game, but they do not.")
    if result.corrected:
        return None
    # A game of several services may have been stopped during a hand-over, which a replay plays through.
    exact = result.ending in BY_MOVES or len(table.deciders) == 1
    if exact and [each.score for each in result.seats] != [each.score for each in standings]:
        return Words("result.scores", "its scores are not those that the moves give.")
    ranks = [standings[each.seat].place if exact else -each.score for each in result.seats]
    for one, other in permutations(result.seats, 2):
        ahead = not one.forfeited and (other.forfeited or ranks[one.seat] < ranks[other.seat])
        if ahead and one.place >= other.place:
            return Words("result.order", "its places contradict its scores and forfeits.")
    return None


def _unrated(result: pb.Result) -> pb.Result:
    unrated = pb.Result(ending=result.ending, seats=result.seats, corrected=result.corrected)
    for seat in unrated.seats:
        seat.rated = False
    return unrated
