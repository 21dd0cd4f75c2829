"""Chooses tiles and tokens by what they add to the corporation's network, less their cost."""

from roundhouse.bots.rail.network import NetworkEvaluator, layout_of, with_tile
from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move
from roundhouse_proto.rail.v1.view_pb2 import STEP_SC_HOME
from roundhouse_rail.board import HEXES, NWR_BONUS, tile_face
from roundhouse_rail.layout import Layout, Token, token_owner

_PAYBACK_RUNS = 8
"""A tile or station must earn its cost within this many runs."""


def lay_tile(position: RailPosition) -> Move | None:
    layout = layout_of(position.state)
    evaluator = NetworkEvaluator(layout, position.operator.id, position.state.phase)
    before = evaluator.worth(layout)

    def gain(move: Move) -> float:
        lay = move.message
        after = evaluator.worth(with_tile(layout, lay.hex, lay.tile, lay.rotation))
        if after <= before:
            return 0
        return after - before - _cost(layout, lay.hex, lay.tile, lay.rotation) / _PAYBACK_RUNS

    return position.best(position.moves("lay_tile"), gain, above=0.5)


def _cost(layout: Layout, id: str, tile: str, rotation: int) -> int:
    """The cost of a tile. A river counts before its far side has track, since the bot means to cross it."""
    hex, old = HEXES[id], layout.faces[id]
    rivers = sum(hex.rivers[edge] for edge in tile_face(tile, rotation).edges - old.edges)
    return rivers if old.edges else rivers + hex.terrain_cost - NWR_BONUS * hex.nwr


def place_token(position: RailPosition) -> Move | None:
    corporation = position.operator
    tokens = position.moves("place_token")
    stations = [move for move in tokens if not move.message.neutral]
    if stations:
        price = corporation.stations_left[0]
        prevents_train = not corporation.trains and 0 <= corporation.cash - position.next_train.price < price
        if not prevents_train and (
            station := _best_city(position, stations, corporation.id, price / _PAYBACK_RUNS)
        ):
            return station
    if corporation.stations_left and position.state.phase in ("2", "3"):
        return None
    # A neutral token keeps a city from ever being blocked.
    return _best_city(position, [move for move in tokens if move.message.neutral], corporation.id, 0)


def place_free_token(position: RailPosition) -> Move | None:
    corporation = "SC" if position.state.step == STEP_SC_HOME else position.operator.id
    return _best_city(position, position.moves("place_token"), corporation, 0)


def _best_city(position: RailPosition, moves: list[Move], corporation: str, min_gain: float) -> Move | None:
    layout = layout_of(position.state)
    evaluator = NetworkEvaluator(layout, corporation, position.state.phase)

    def worth(move: Move) -> float:
        station = Token(token_owner(corporation), move.message.hex, move.message.city, slot=0)
        return evaluator.worth(layout.with_tokens([*layout.tokens, station]))

    return position.best(moves, worth, above=evaluator.worth(layout) + min_gain)
