"""Laying and upgrading tiles, and paying for rivers."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules.slots import token_in_free_slot
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import LayTile
from roundhouse_rail.board import HEXES, NWR_BONUS, TILE_COUNTS, Hex, Tile, opposite, tile_face
from roundhouse_rail.components import PRIVATES, TRESTLE_BRIDGE_INCOME
from roundhouse_rail.connectivity import reachable_track
from roundhouse_rail.layout import Token, token_owner
from roundhouse_rail.lookup import hex_named, truncated
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State
from roundhouse_rail.terms import colour_term
from roundhouse_rail.treasury import treasury_refusal
from roundhouse_rail.upgrades import cities_after_upgrade, fit_refusal, replacements

SECOND_TILE_FEE = 20
_BLOCKING_PRIVATES = {private.blocks: id for id, private in PRIVATES.items() if private.blocks}


def has_choice(state: State) -> bool:
    """Whether to ask for a tile. The first tile is always asked for, even if none can be laid."""
    turn = state.turn
    if turn.tiles_laid == 0:
        return bool(state.layout.stations(state.operator.id))
    return turn.tiles_laid == 1 and not turn.upgraded and state.cash[state.operator.id] >= SECOND_TILE_FEE


def lays(state: State, hexes: Iterable[str] = HEXES) -> Iterator[Choice]:
    laid = state.layout.copies_laid()
    for hex in map(HEXES.__getitem__, hexes):
        joining = _joining_edges(state, hex)
        if not joining or _hex_refusal(state, hex):
            continue
        for tile, rotation, face in replacements(hex.id, state.layout.faces[hex.id]):
            if (
                face.colour in state.phase_spec.colours
                and laid[tile] < TILE_COUNTS[tile]
                and face.edges & joining
            ):
                cost = _cost(state, hex, _river_costs(state, hex, face))
                if cost <= state.cash[state.operator.id]:
                    yield _choice(hex.id, tile, rotation, cost)


def lay(state: State, move: LayTile) -> list[Message]:
    corporation, hex, face = state.operator.id, hex_named(move.hex), _tile_named(move)
    enforce(fit_refusal(hex, state.layout.faces[hex.id], face) or _hex_refusal(state, hex))
    if face.colour not in state.phase_spec.colours:
        raise Refusal(
            "colour_not_yet",
            "Phase {phase} does not allow {colour} tiles.",
            phase=state.phase,
            colour=colour_term(face.colour),
        )
    if state.layout.copies_laid()[move.tile] == TILE_COUNTS[move.tile]:
        raise Refusal("no_copy_left", "Every copy of tile {tile} is on the map.", tile=move.tile)
    if not face.edges & _joining_edges(state, hex):
        raise Refusal(
            "tile_not_connected",
            "The tile must lie under a station of {corporation}, or join track that it reaches.",
            corporation=corporation,
        )
    rivers = _river_costs(state, hex, face)
    cost = _cost(state, hex, rivers)
    enforce(treasury_refusal(state, cost))
    return [
        *lay_events(state, move, face),
        *payment(corporation, BANK, cost, events.PURPOSE_TRACK),
        *_bonuses(state, hex, face, len(rivers)),
    ]


def _tile_named(move: LayTile) -> Tile:
    if move.tile not in TILE_COUNTS:
        raise Refusal("unknown_tile", "There is no tile '{name}' in this game.", name=truncated(move.tile))
    if not 0 <= move.rotation < 6:
        raise Refusal("bad_rotation", "A rotation is from 0 to 5.")
    return tile_face(move.tile, move.rotation)


def _is_second_tile(state: State) -> bool:
    return state.turn.tiles_laid > 0 and not state.turn.extra_tile_hex


def _hex_refusal(state: State, hex: Hex) -> Refusal | None:
    if hex.id in _BLOCKING_PRIVATES and isinstance(state.privates.get(_BLOCKING_PRIVATES[hex.id]), int):
        return Refusal(
            "hex_blocked",
            "{hex} takes no tile while a player owns {private}.",
            hex=hex.id,
            private=_BLOCKING_PRIVATES[hex.id],
        )
    if _is_second_tile(state) and state.layout.faces[hex.id].colour != "white":
        return Refusal("second_tile_upgrade", "The second tile of a turn cannot be an upgrade.")
    return None


def _joining_edges(state: State, hex: Hex) -> set[int]:
    """The edges at which track would connect a tile to the corporation."""
    corporation = state.operator.id
    if hex.printed.stops and state.layout.token(token_owner(corporation), hex.id):
        return set(range(6))
    return reachable_track(state.layout, corporation).edges(hex.id)


def _river_costs(state: State, hex: Hex, face: Tile) -> list[int]:
    """The cost of each river across which this tile makes track meet."""
    faces = state.layout.faces
    return [
        hex.rivers[edge]
        for edge in face.edges - faces[hex.id].edges
        if hex.rivers[edge] and opposite(edge) in faces[str(hex.neighbours[edge])].edges
    ]


def _cost(state: State, hex: Hex, rivers: list[int]) -> int:
    terrain = 0 if hex.id in state.tiles else hex.terrain_cost
    return terrain + sum(rivers) + (SECOND_TILE_FEE if _is_second_tile(state) else 0)


def _bonuses(state: State, hex: Hex, face: Tile, rivers: int) -> Iterator[Message]:
    if "TB" in state.privates:
        yield from payment(
            BANK, state.privates["TB"], rivers * TRESTLE_BRIDGE_INCOME, events.PURPOSE_TRESTLE_BRIDGE
        )
    if hex.nwr and face.colour == "yellow":
        yield from payment(BANK, state.operator.id, NWR_BONUS, events.PURPOSE_NWR_BONUS)


def lay_events(state: State, move: LayTile, face: Tile) -> list[Message]:
    """The events that put the tile on the map, and move the hex's tokens or take them off."""
    tokens = sorted(state.layout.on_hex(move.hex), key=lambda token: (token.city, token.slot))
    laid = events.TileLaid(
        corporation=state.operator.id,
        hex=move.hex,
        tile=move.tile,
        rotation=move.rotation,
        extra=bool(state.turn.extra_tile_hex),
    )
    cities = cities_after_upgrade(state.layout.faces[move.hex], face)
    if cities is None:
        return [laid, *(events.TokenLifted(token=token.message()) for token in tokens)]
    moved: list[Token] = []
    for token in tokens:
        moved.append(token_in_free_slot(state, token.owner, move.hex, cities[token.city], beside=moved))
    laid.tokens.extend(token.message() for token in moved)
    return [laid]


def _choice(hex: str, tile: str, rotation: int, cost: int) -> Choice:
    label = Words(
        "label.lay_tile",
        "Lay tile {tile} on {hex}, rotation {rotation}, for ${price}",
        tile=tile,
        hex=hex,
        rotation=rotation,
        price=cost,
    )
    return Choice(LayTile(hex=hex, tile=tile, rotation=rotation), label)
