"""How a game stands, in words, read from its view."""

from collections.abc import Sequence
from typing import NamedTuple

from google.protobuf.message import Message

from roundhouse_proto.civilization.v1 import view_pb2 as civilization
from roundhouse_proto.rail.v1 import pieces_pb2 as pieces
from roundhouse_proto.rail.v1 import view_pb2 as rail

_ENDINGS = {
    pieces.ENDING_UNSPECIFIED: "unfinished",
    pieces.ENDING_BANK: "ended by a broken bank",
    pieces.ENDING_BANKRUPT: "ended by a bankruptcy",
    pieces.ENDING_STOCK_MARKET: "ended by the stock market",
    pieces.ENDING_MANUAL: "ended by agreement",
}


class Result(NamedTuple):
    outcome: str
    scores: Sequence[tuple[int, str]]
    """By seat, the place and the score."""


def result(view: Message | None) -> Result:
    if isinstance(view, rail.View):
        worths = [player.worth for player in view.players]
        scores = [(1 + sum(other > worth for other in worths), f"${worth}") for worth in worths]
        return Result(f"{_ENDINGS[view.ending]} in {view.round}", scores)
    assert isinstance(view, civilization.View)
    ending = "ended by the round limit" if view.by_round_limit else "won" if view.finished else "unfinished"
    cards = len(view.victory_cards)
    scores = [(player.place, f"{len(player.claims)} of {cards} victory cards") for player in view.players]
    return Result(f"{ending} in round {view.round}", scores)
