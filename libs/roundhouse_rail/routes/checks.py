"""Whether the pieces of a position exist and fit where they lie. A refusal starts with the field."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import Board
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.routes.fitting import suits
from roundhouse_rail.routes.numbering import numbering
from roundhouse_rail.routes.pins import checked_pins
from roundhouse_rail.routes.position import (
    Position,
    PositionToken,
    quoted,
    require_among,
    token_owners,
    train_types,
)
from roundhouse_rail.spec import Spec
from roundhouse_rail.tiles import Tile

MAX_TRAINS = 8
MAX_NAME_LENGTH = 1000
MAX_SEARCH_MS = 5000

_ROTATIONS = tuple("012345")


def check(position: Position) -> dict[str, Tile]:
    """Returns what lies on every hex, in the map's order. Loads Numba only if routes are pinned."""
    check_sizes(position)
    faces = check_pieces(position)
    if position.pinned:
        from roundhouse_rail.routes.graphs import GraphBuilder

        checked_pins(position, faces, GraphBuilder(position.spec).graph(position))
    return faces


def check_sizes(position: Position) -> None:
    if len(position.name) > MAX_NAME_LENGTH:
        raise _too_large("name", len(position.name), MAX_NAME_LENGTH)
    if len(position.trains) > MAX_TRAINS:
        raise _too_large("trains", len(position.trains), MAX_TRAINS)
    if len(position.pinned) > MAX_TRAINS:
        raise _too_large("pinned", len(position.pinned), MAX_TRAINS)
    for index, route in enumerate(position.pinned):
        most = numbering(position.spec.board).side_count + 1
        for field, hexes in ("hexes", route.hexes), ("bypassed", route.bypassed):
            if len(hexes) > most:
                raise _too_large(f"pinned[{index}].{field}", len(hexes), most)
    if not 0 <= (position.time_limit_ms or 0) <= MAX_SEARCH_MS:
        raise Refusal(
            "position_bad_time_limit",
            "time_limit_ms: this must be from 0 to {limit}.",
            limit=MAX_SEARCH_MS,
        )


def check_pieces(position: Position) -> dict[str, Tile]:
    try:
        return _checked_faces(position, position.spec)
    except Refusal:
        if not position.title:
            _require_no_other_title(position)
        raise


def _require_no_other_title(position: Position) -> None:
    """A position that only lacks its title would otherwise be refused for some innocent piece."""
    for spec in rail_titles().values():
        try:
            _checked_faces(position, spec)
        except Refusal:
            continue
        raise Refusal(
            "position_needs_title",
            "title: without one, a position is of {default}. This one fits {title}, so give that title.",
            default=position.spec.id,
            title=spec.id,
        ) from None


def _checked_faces(position: Position, spec: Spec) -> dict[str, Tile]:
    require_among(spec.phases, position.phase, "phase")
    require_among(spec.corporations, position.corporation, "corporation")
    for index, train in enumerate(position.trains):
        require_among(train_types(spec), train, f"trains[{index}]")
    faces = {id: hex.printed for id, hex in spec.board.hexes.items()}
    faces |= {hex: _checked_face(spec, hex, laid) for hex, laid in position.tiles.items()}
    filled: Counter[tuple[str, int]] = Counter()
    for index, token in enumerate(position.tokens):
        _require_slot(spec, faces, token, filled[token.hex, token.city], f"tokens[{index}]")
        filled[token.hex, token.city] += 1
    return faces


@cache  # Refusals are not cached, so it holds at most the lays that fit.
def _checked_face(spec: Spec, hex: str, laid: str) -> Tile:
    board = spec.board
    _require_hex(board, hex, "tiles")
    field = f"tiles.{hex}"
    tile, _, rotation = laid.partition("/")
    if tile not in board.tile_counts:
        raise Refusal(
            "position_unknown_tile",
            "{field}: {title} has no tile {tile}.",
            field=field,
            title=spec.id,
            tile=quoted(tile),
        )
    if rotation not in _ROTATIONS:
        raise Refusal(
            "position_bad_rotation",
            "{field}: {value} needs a rotation from 0 to 5, as in '57/1'.",
            field=field,
            value=quoted(laid),
        )
    face = board.face(tile, int(rotation))
    if not suits(face, board.hexes[hex]):
        raise Refusal(
            "position_tile_misfit",
            "{field}: tile {tile} does not match the colour, label, towns or cities of this hex.",
            field=field,
            tile=tile,
        )
    if not face.edges <= board.hexes[hex].open_edges:
        raise Refusal(
            "position_track_leads_nowhere",
            "{field}: at this rotation, tile {tile} points off the map or at a side that takes no track.",
            field=field,
            tile=tile,
        )
    return face


def _require_slot(
    spec: Spec, faces: Mapping[str, Tile], token: PositionToken, filled: int, field: str
) -> None:
    _require_hex(spec.board, token.hex, f"{field}.hex")
    require_among(token_owners(spec), token.owner, f"{field}.owner")
    stops = faces[token.hex].stops
    if not 0 <= token.city < len(stops) or stops[token.city].kind != "city":
        raise Refusal(
            "position_unknown_city",
            "{field}.city: {hex} has no city {city}. Cities count from 0.",
            field=field,
            hex=token.hex,
            city=token.city,
        )
    if filled == stops[token.city].slots:
        raise Refusal(
            "position_overfull_city",
            "{field}: city {city} of {hex} has no slot left for this token.",
            field=field,
            hex=token.hex,
            city=token.city,
        )


def _require_hex(board: Board, hex: str, field: str) -> None:
    if hex not in board.hexes:
        raise Refusal(
            "position_unknown_hex", "{field}: the map has no hex {hex}.", field=field, hex=quoted(hex)
        )


def _too_large(field: str, size: int, limit: int) -> Refusal:
    return Refusal(
        "position_too_large",
        "{field}: its length is {size}, and the limit is {limit}.",
        field=field,
        size=size,
        limit=limit,
    )
