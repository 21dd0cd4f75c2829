"""Chooses tiles and tokens by what they add to the corporation's network, less their cost."""

from collections.abc import Sequence

from roundhouse.bots.rail.network import with_station, with_tile
from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move
from roundhouse_proto.rail.v1.view_pb2 import Corporation
from roundhouse_rail.abilities import FreeTerrain, TileAndStation, TileGrant

_PAYBACK_RUNS = 8
"""A tile or station must earn its cost within this many runs."""
_SPARE_CASH_PAYBACK_RUNS = 50
"""Cash that is needed for no train is worth little, since no player gets it at the end."""
_LEAST_GAIN = 0.1


def lay_track(position: RailPosition) -> Move | None:
    """A private's extra tile comes first, since the turn's own tile may end the step."""
    tiles = position.moves("lay_tile") + _private_tiles(position, as_track=True)
    return lay_extra_tile(position) or _best_tile(position, tiles, [position.operator])


def lay_extra_tile(position: RailPosition) -> Move | None:
    return _best_tile(position, _private_tiles(position, as_track=False), position.own)


def place_or_lay(position: RailPosition) -> Move | None:
    """The move in a step that asks for one token or one tile, for which the seat pays no fee."""
    if tokens := position.moves("place_token"):
        corporation = position.state.placing_home or position.state.operating
        return _best_city(position, tokens, corporation, 0 if position.moves("finish_building") else -1)
    return _best_tile(position, position.moves("lay_tile"), position.own)


def _grant(position: RailPosition, move: Move) -> TileGrant | None:
    ability = (
        position.spec.privates[move.message.private].ability if move.kind == "lay_private_tile" else None
    )
    return ability if isinstance(ability, TileGrant) else None


def _private_tiles(position: RailPosition, as_track: bool) -> list[Move]:
    """The tiles of privates that take the place of the turn's own tile, or those that do not."""
    moves = position.moves("lay_private_tile")
    return [move for move in moves if isinstance(_grant(position, move), TileAndStation) == as_track]


def _best_tile(position: RailPosition, moves: list[Move], corporations: Sequence[Corporation]) -> Move | None:
    if not moves:
        return None
    layout, evaluators = position.layout, [position.evaluator(one.id) for one in corporations]
    before = sum(evaluator.worth(layout) for evaluator in evaluators)

    def gain(move: Move) -> float:
        lay, grant = move.message, _grant(position, move)
        laid = with_tile(layout, lay.hex, lay.tile, lay.rotation)
        if isinstance(grant, TileAndStation) and position.operator.stations_left:
            laid = with_station(laid, position.token_owner(position.operator.id), lay.hex, 0)
        after = sum(evaluator.worth(laid) for evaluator in evaluators)
        if after <= before:
            return 0
        return after - before - (0 if grant and grant.free else _per_run(position, _cost(position, move)))

    return position.best(moves, gain, above=_LEAST_GAIN)


def _per_run(position: RailPosition, cost: int) -> float:
    """What a build must add to each run to be worth its cost."""
    spare = position.has_permanent_train(position.operator)
    return cost / (_SPARE_CASH_PAYBACK_RUNS if spare else _PAYBACK_RUNS)


def _cost(position: RailPosition, move: Move) -> int:
    """The cost of a tile. A river counts before its far side has track, since the bot means to cross it."""
    lay, spec = move.message, position.spec
    hex, old = spec.board.hexes[lay.hex], position.layout.faces[lay.hex]
    rivers = sum(hex.rivers[edge] for edge in spec.board.face(lay.tile, lay.rotation).edges - old.edges)
    abilities = (spec.privates[id].ability for id in position.operator.privates)
    waived = any(isinstance(each, FreeTerrain) and hex.terrain == (each.terrain,) for each in abilities)
    return rivers + (0 if waived else old.terrain_cost)


def place_token(position: RailPosition) -> Move | None:
    corporation = position.operator
    tokens = position.moves("place_token")
    stations = [move for move in tokens if not move.message.neutral]
    if stations:
        price = corporation.stations_left[0]
        prevents_train = not corporation.trains and 0 <= corporation.cash - position.next_train.price < price
        if not prevents_train and (
            station := _best_city(position, stations, corporation.id, _per_run(position, price))
        ):
            return station
    if corporation.stations_left and not position.rusting_has_begun:
        return None
    # A marker keeps a city from ever being blocked.
    return _best_city(position, [move for move in tokens if move.message.neutral], corporation.id, 0)


def _best_city(position: RailPosition, moves: list[Move], corporation: str, min_gain: float) -> Move | None:
    layout, evaluator = position.layout, position.evaluator(corporation)

    def worth(move: Move) -> float:
        owner = position.token_owner(corporation)
        return evaluator.worth(with_station(layout, owner, move.message.hex, move.message.city))

    return position.best(moves, worth, above=evaluator.worth(layout) + min_gain)
