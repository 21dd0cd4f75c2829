"""Validates a correction of a result. It depends on the game's own result, never on earlier corrections."""

from itertools import permutations

from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.result.v1 import result_pb2 as pb
from roundhouse_proto.tournaments.v1.tournament_pb2 import CorrectResult
from roundhouse_tournaments.rules.state import Table


def corrected(table: Table, correction: CorrectResult) -> pb.Result:
    """Return the table's new result. Giving the game's own places and scores restores its result."""
    own = table.own_result
    if own is None:
        raise Conflict("no_result_yet", "That table has no result to correct.")
    _require_seats(correction, len(own.seats))
    given = sorted(correction.result, key=lambda standing: standing.seat)
    forfeits = _forfeits(own, given, correction)
    seats = [_outcome(seat, given[seat.seat], seat.seat in forfeits) for seat in own.seats]
    if void := len(forfeits) == len(seats):
        for seat in seats:
            seat.place, seat.rated = len(seats), False
    if seats == list(own.seats):
        return own
    ending = pb.GAME_ENDING_ADJUDICATED if own.ending == pb.GAME_ENDING_ABANDONED else own.ending
    if not void:
        _require_order(own, seats, correction.ignore_scores)
    return pb.Result(
        ending=pb.GAME_ENDING_ABANDONED if void else ending,
        seats=seats,
        rated=own.rated and not void,
        corrected=True,
    )


def _forfeits(own: pb.Result, given: list[Standing], correction: CorrectResult) -> set[int]:
    """A forfeit stands unless its seat is reinstated, or is placed no worse than a seat that played.

    Where nobody played, it stands for the seats that are placed last.
    """
    in_game = {seat.seat for seat in own.seats if seat.forfeited}
    if len(in_game) == len(given):
        worst_scoring = max(standing.place for standing in given) - 1
    else:
        playing = set(range(len(given))).difference(in_game, correction.forfeited)
        worst_scoring = max((given[seat].place for seat in playing), default=0)
    standing = {seat for seat in in_game if given[seat].place > worst_scoring}
    return standing.difference(correction.reinstated).union(correction.forfeited)


def _outcome(own: pb.SeatOutcome, given: Standing, forfeited: bool) -> pb.SeatOutcome:
    changed_to = pb.OUTCOME_KIND_FORFEITED if forfeited else pb.OUTCOME_KIND_PLAYED
    return pb.SeatOutcome(
        seat=own.seat,
        place=given.place,
        score=given.score,
        kind=own.kind if forfeited == own.forfeited else changed_to,
        forfeited=forfeited,
        rated=own.rated,
    )


def _require_seats(correction: CorrectResult, count: int) -> None:
    if sorted(standing.seat for standing in correction.result) != list(range(count)):
        raise Refusal("result_seats", "Give each seat from 0 to {last} once.", last=count - 1)
    named = [*correction.forfeited, *correction.reinstated]
    if len(set(named).intersection(range(count))) < len(named):
        raise Refusal(
            "result_forfeits",
            "`forfeited` and `reinstated` name seats from 0 to {last}, each once at most.",
            last=count - 1,
        )


def _require_order(own: pb.Result, seats: list[pb.SeatOutcome], ignore_scores: bool) -> None:
    places = sorted(seat.place for seat in seats)
    ranked = (seat.place for seat in seats if not (seat.forfeited and seat.place == len(seats)))
    if any(place != places.index(place) + 1 for place in ranked):
        raise Refusal("result_places", "Places count from 1, and a tie skips the next: 1, 1, 3, 4.")
    for one, other in permutations(seats, 2):
        if one.place > other.place or other.forfeited:
            continue
        if one.forfeited:
            raise Refusal(
                "result_forfeit_ahead",
                "Seat {seat} is forfeited, so it must place behind seat {other}. Or list it in `reinstated`.",
                seat=one.seat,
                other=other.seat,
            )
        if _contradicts(one, other) and not (ignore_scores or _in_own_result(own, one, other)):
            raise Refusal(
                "result_against_scores",
                "Seat {seat} scores less than seat {other}, but does not place behind it."
                " If that is meant, set `ignore_scores`.",
                seat=one.seat,
                other=other.seat,
            )


def _contradicts(one: pb.SeatOutcome, other: pb.SeatOutcome) -> bool:
    return one.place <= other.place and one.score < other.score


def _in_own_result(own: pb.Result, one: pb.SeatOutcome, other: pb.SeatOutcome) -> bool:
    """A title's winner need not have the highest score, so the game's own order contradicts nothing."""
    was, other_was = own.seats[one.seat], own.seats[other.seat]
    return _contradicts(was, other_was) and not other_was.forfeited
