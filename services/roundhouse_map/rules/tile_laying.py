"""What holds for every tile, whoever lays it: the fit, the supply, the ground's price and the tokens."""

from collections import Counter
from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, enforce
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import LayPrivateTile, LayTile
from roundhouse_rail.abilities import FreeTerrain
from roundhouse_rail.board import Hex
from roundhouse_rail.layout import Token
from roundhouse_rail.lookup import hex_named, truncated
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.slots import token_in_free_slot
from roundhouse_rail.state import State
from roundhouse_rail.terms import colour_term
from roundhouse_rail.tiles import Tile, opposite
from roundhouse_rail.treasury import treasury_refusal
from roundhouse_rail.upgrades import cities_after_upgrade, fit_refusal, replacements


def available(state: State, hex: str, laid: Counter[str]) -> Iterator[tuple[str, int, Tile]]:
    """Each tile, rotation and face that fits the hex, is allowed by the phase, and has a copy left."""
    board, colours = state.spec.board, state.phase_spec.colours
    for tile, rotation, face in replacements(board, hex, state.layout.faces[hex]):
        if face.colour in colours and laid[tile] < board.tile_counts[tile]:
            yield tile, rotation, face


def fitting(state: State, move: LayTile | LayPrivateTile) -> tuple[Hex, Tile]:
    """The move's hex and face. Refuses a tile that does not fit, and a blocked hex."""
    board = state.spec.board
    hex = hex_named(board, move.hex)
    if move.tile not in board.tile_counts:
        raise Refusal("unknown_tile", "There is no tile '{name}' in this game.", name=truncated(move.tile))
    if not 0 <= move.rotation < 6:
        raise Refusal("bad_rotation", "A rotation is from 0 to 5.")
    face = board.face(move.tile, move.rotation)
    enforce(fit_refusal(hex, state.layout.faces[hex.id], face))
    if private := state.blocked_hexes().get(hex.id):
        raise Refusal(
            "hex_blocked", "{hex} takes no tile while a player owns {private}.", hex=hex.id, private=private
        )
    return hex, face


def require_supply(state: State, tile: str, face: Tile) -> None:
    if face.colour not in state.phase_spec.colours:
        raise Refusal(
            "colour_not_yet",
            "Phase {phase} does not allow {colour} tiles.",
            phase=state.phase,
            colour=colour_term(face.colour),
        )
    if state.layout.copies_laid()[tile] == state.spec.board.tile_counts[tile]:
        raise Refusal("no_copy_left", "Every copy of tile {tile} is on the map.", tile=tile)


def ground_cost(state: State, hex: Hex, face: Tile) -> int:
    """What the operating corporation pays for the hex's terrain and rivers."""
    terrain = state.layout.faces[hex.id].terrain_cost
    if terrain and hex.id not in state.tiles and len(hex.terrain) == 1:
        abilities = (state.spec.privates[id].ability for id in state.privates_of(state.operator.id))
        terrain *= FreeTerrain(*hex.terrain) not in abilities
    return terrain + sum(_river_costs(state, hex, face))


def charges(state: State, hex: Hex, face: Tile, cost: int) -> list[Message]:
    """The operating corporation's payment for a tile, and what the title's own rules add to the tile."""
    enforce(treasury_refusal(state, cost))
    charged: list[Message] = [*payment(state.operator.id, BANK, cost, events.PURPOSE_TRACK)]
    for hook in state.spec.hooks.tile_laid:
        charged += hook(state, hex, face, len(_river_costs(state, hex, face)))
    return charged


def with_tokens(state: State, laid: events.TileLaid) -> list[Message]:
    """The events that put the tile on the map, and move the hex's tokens or lift them."""
    tokens = sorted(state.layout.on_hex(laid.hex), key=lambda token: (token.city, token.slot))
    if not tokens:
        return [laid]
    cities = cities_after_upgrade(
        state.layout.faces[laid.hex], state.spec.board.face(laid.tile, laid.rotation)
    )
    if cities is None:
        return [laid, *(events.TokenLifted(token=token.message()) for token in tokens)]
    after = state.copy()
    after.layout = state.layout.with_tile(laid.hex, laid.tile, laid.rotation)
    moved: list[Token] = []
    for token in tokens:
        moved.append(token_in_free_slot(after, token.owner, laid.hex, cities[token.city], beside=moved))
    laid.tokens.extend(token.message() for token in moved)
    return [laid]


def _river_costs(state: State, hex: Hex, face: Tile) -> list[int]:
    """The cost of each river across which this tile makes track meet."""
    faces = state.layout.faces
    return [
        hex.rivers[edge]
        for edge in face.edges - faces[hex.id].edges
        if hex.rivers[edge] and opposite(edge) in faces[str(hex.neighbours[edge])].edges
    ]
