"""Describes a game's result in words, for the command line."""

from google.protobuf.message import Message

from roundhouse_proto.civilization.v1 import view_pb2 as civilization
from roundhouse_proto.rail.v1 import pieces_pb2 as pieces
from roundhouse_proto.rail.v1 import view_pb2 as rail
from roundhouse_proto.result.v1 import result_pb2
from roundhouse_rail.registry import rail_title

Scores = list[tuple[int, str]]
"""Each seat's place and score."""

_ENDINGS = {
    pieces.ENDING_UNSPECIFIED: "unfinished",
    pieces.ENDING_BANK: "ended by a broken bank",
    pieces.ENDING_BANKRUPT: "ended by a bankruptcy",
    pieces.ENDING_STOCK_MARKET: "ended by the stock market",
    pieces.ENDING_MANUAL: "ended by agreement",
}
_STOPPED = {
    result_pb2.GAME_ENDING_ADJUDICATED: "scored as it stood",
    result_pb2.GAME_ENDING_CONCEDED: "conceded",
    result_pb2.GAME_ENDING_WALKOVER: "ended by a walkover",
    result_pb2.GAME_ENDING_ABANDONED: "abandoned",
}
_OUTCOME_NOTES = {
    result_pb2.OUTCOME_KIND_TIMED_OUT: ", timed out",
    result_pb2.OUTCOME_KIND_RESIGNED: ", resigned",
    result_pb2.OUTCOME_KIND_FORFEITED: ", forfeited",
    result_pb2.OUTCOME_KIND_ABSENT: ", absent",
}


def result_text(view: Message | None, recorded: result_pb2.Result | None) -> tuple[str, Scores]:
    """How the game ended, and its scores. A recorded result overrides the view's."""
    if isinstance(view, rail.View):
        ending, when, measure = _ENDINGS[view.ending], view.round, rail_title(view.title).currency + "{}"
        worths = [player.worth for player in view.players]
        scores = [(1 + sum(other > worth for other in worths), worth, "") for worth in worths]
    else:
        assert isinstance(view, civilization.View)
        ending = (
            "ended by the round limit" if view.by_round_limit else "won" if view.finished else "unfinished"
        )
        when, measure = f"round {view.round}", f"{{}} of {len(view.victory_cards)} victory cards"
        scores = [(player.place, len(player.claims), "") for player in view.players]
    if recorded is not None:
        ending = _STOPPED.get(recorded.ending, ending)
        when += ", with a corrected result" if recorded.corrected else ""
        scores = [(seat.place, seat.score, _OUTCOME_NOTES.get(seat.kind, "")) for seat in recorded.seats]
    return f"{ending} in {when}", [(place, measure.format(score) + note) for place, score, note in scores]
