"""The track step, in which a corporation lays or upgrades tiles that join its lines."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules import tile_laying
from roundhouse_proto.rail.v1.events_pb2 import TileLaid
from roundhouse_proto.rail.v1.moves_pb2 import LayTile
from roundhouse_rail.abilities import PlayerTile
from roundhouse_rail.board import Hex
from roundhouse_rail.connectivity import entered_edges, reachable_track
from roundhouse_rail.rules import keeps_open
from roundhouse_rail.state import State
from roundhouse_rail.tiles import Tile


def has_choice(state: State) -> bool:
    """Whether to ask for a tile. The first tile is always asked for, even if none can be laid."""
    corporation = state.operator
    if state.turn.tiles_laid == 0:
        return bool(state.layout.stations(corporation.token_owner))
    affordable = _has_tile_left(state) and _fee(state) <= state.cash[corporation.id]
    return affordable or any(state.unused(state.president(corporation.id), PlayerTile)) or keeps_open(state)


def lays(state: State) -> Iterator[Choice]:
    if not _has_tile_left(state):
        return
    board, laid, blocked = state.spec.board, state.layout.copies_laid(), state.blocked_hexes()
    fee, cash = _fee(state), state.cash[state.operator.id]
    for hex in board.hexes.values():
        joining = _joining_edges(state, hex)
        if not joining or hex.id in blocked or _is_late_upgrade(state, hex):
            continue
        for tile, rotation, face in tile_laying.available(state, hex.id, laid):
            if face.edges & joining and tile not in board.special_tiles and _is_of_use(state, hex, face):
                cost = fee + tile_laying.ground_cost(state, hex, face)
                if cost <= cash:
                    yield choice(hex.id, tile, rotation, cost)


def lay(state: State, move: LayTile) -> list[Message]:
    if not _has_tile_left(state):
        raise track_over(state)
    corporation, (hex, face) = state.operator.id, tile_laying.fitting(state, move)
    if _is_late_upgrade(state, hex):
        raise Refusal("second_tile_upgrade", "The second tile of a turn cannot be an upgrade.")
    if move.tile in state.spec.board.special_tiles:
        raise Refusal("special_tile", "Tile {tile} is laid only by the power of a private.", tile=move.tile)
    tile_laying.require_supply(state, move.tile, face)
    if not face.edges & _joining_edges(state, hex):
        raise Refusal(
            "tile_not_connected",
            "The tile must lie under a station of {corporation}, or join track that it reaches.",
            corporation=corporation,
        )
    if not _is_of_use(state, hex, face):
        raise Refusal(
            "upgrade_of_no_use",
            "An upgrade must give {corporation} new track that it reaches, or a better city.",
            corporation=corporation,
        )
    charges = tile_laying.charges(state, hex, face, _fee(state) + tile_laying.ground_cost(state, hex, face))
    laid = TileLaid(corporation=corporation, hex=hex.id, tile=move.tile, rotation=move.rotation)
    return [*tile_laying.with_tokens(state, laid), *charges]


def track_over(state: State) -> Refusal:
    if state.spec.second_tile_fee is None:
        return Refusal("one_tile_a_turn", "A turn has one tile, and it is laid.")
    return Refusal("track_over", "A turn has one upgrade, or up to two yellow tiles, and its track is laid.")


def choice(hex: str, tile: str, rotation: int, cost: int) -> Choice:
    label = Words(
        "label.lay_tile",
        "Lay tile {tile} on {hex}, rotation {rotation}, for ${price}",
        tile=tile,
        hex=hex,
        rotation=rotation,
        price=cost,
    )
    return Choice(LayTile(hex=hex, tile=tile, rotation=rotation), label)


def _has_tile_left(state: State) -> bool:
    turn = state.turn
    return turn.tiles_laid < (1 if state.spec.second_tile_fee is None or turn.upgraded else 2)


def _fee(state: State) -> int:
    return (state.spec.second_tile_fee or 0) if state.turn.tiles_laid else 0


def _is_late_upgrade(state: State, hex: Hex) -> bool:
    return state.turn.tiles_laid > 0 and state.layout.faces[hex.id].colour != "white"


def _joining_edges(state: State, hex: Hex) -> set[int]:
    """The edges at which track would connect a tile to the corporation."""
    owner = state.operator.token_owner
    if hex.printed.stops and state.layout.token(owner, hex.id):
        return set(range(6))
    return reachable_track(state.layout, owner).edges(hex.id)


def _is_of_use(state: State, hex: Hex, new: Tile) -> bool:
    """Asked only of a tile that joins the corporation's lines.

    The first new track that a train runs on is reached by old track, so the map as it is decides.
    """
    old, owner = state.layout.faces[hex.id], state.operator.token_owner
    if not state.spec.upgrades_must_be_of_use or not old.edges:
        return True
    if [stop.revenue for stop in old.stops] != [stop.revenue for stop in new.stops]:
        return True
    entered = entered_edges(state.layout, owner)
    for edge in (edge for edge in new.edges if (hex.id, edge) in entered):
        if edge not in old.edges and new.stop_at[edge] is not None:
            return True
        for far in set(new.onward[edge]) - set(old.onward[edge]):
            # A train that has come round by the track's far side cannot run on it.
            if far not in old.edges or (hex.id, edge) in entered_edges(state.layout, owner, (hex.id, far)):
                return True
    reached, blocked = reachable_track(state.layout, owner), state.layout.blocking(owner)
    return any(
        reached.stop(hex.id, n)
        and len(new.exits[n]) > len(old.exits[n])
        and ((hex.id, n) not in blocked or stop.slots > old.stops[n].slots)
        for n, stop in enumerate(new.stops)
    )
