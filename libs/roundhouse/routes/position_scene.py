"""The picture of a position on the map of one of our titles."""

from itertools import pairwise

from roundhouse.routes.grid import Grid
from roundhouse.routes.scene import NEUTRAL_COLOUR, HexShape, RouteShape, Scene, StopShape, TokenShape
from roundhouse.routes.svg import follow, xy
from roundhouse.routes.text import Document
from roundhouse_rail.board import Board
from roundhouse_rail.geometry import between, to_stop
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.spec import Spec
from roundhouse_rail.tiles import Tile, opposite


def position_scene(position: Position, answer: Document) -> Scene:
    spec, faces = position.spec, check(position)
    grid = Grid.of(spec.board)
    trains = ", ".join(position.trains) or "none"
    return Scene(
        grid,
        {id: _hex(grid, id, face, position) for id, face in faces.items()},
        [RouteShape(f"{r['train']} train", _line(grid, spec.board, r, faces)) for r in answer["routes"]],
        f"{position.corporation} in phase {position.phase} of {spec.id}. Trains: {trains}.",
        spec.currency,
    )


def _hex(grid: Grid, id: str, face: Tile, position: Position) -> HexShape:
    spec = position.spec
    hex, late = spec.board.hexes[id], spec.phases[position.phase].late
    stops = [
        StopShape(
            stop.kind,
            at,
            stop.pays(late),
            stop.slots,
            [
                _token(spec, token.owner)
                for token in position.tokens
                if (token.hex, token.city) == (id, index)
            ],
        )
        for index, (stop, at) in enumerate(zip(face.stops, grid.stop_centres(face), strict=True))
    ]
    diesel = [f"{spec.last_train.id} {stop.diesel_revenue}" for stop in face.stops if stop.diesel_revenue]
    return HexShape(
        id,
        hex.name or hex.area or "",
        face.colour,
        stops,
        grid.curves(face),
        [face.label or "", *diesel],
        # The other three edges are drawn from the hex beyond them.
        impassable=[edge for edge in range(3) if edge in hex.impassable],
        rivers=[edge for edge in range(3) if hex.rivers[edge]],
        terrain=hex.terrain if face is hex.printed else (),
        terrain_cost=f"{spec.currency}{face.terrain_cost}" if face.terrain_cost else "",
    )


def _token(spec: Spec, owner: str) -> TokenShape:
    """A marker shows its initial, in the colour of the corporation whose station it is."""
    colours = (each.colour for each in spec.corporations.values() if each.token_owner == owner)
    letters = owner[0].upper() if owner in spec.board.markers else owner
    return TokenShape(letters, next(colours, NEUTRAL_COLOUR))


def _line(grid: Grid, board: Board, route: Document, faces: dict[str, Tile]) -> str:
    hexes, bypassed = route["hexes"], route.get("bypassed", ())
    exits = [board.hexes[here].neighbours.index(there) for here, there in pairwise(hexes)]
    steps = []
    for id, entry, exit in zip(hexes, [None, *map(opposite, exits)], [*exits, None], strict=True):
        face, origin = faces[id], grid.centre(id)
        if entry is not None and exit is not None and (face.stop_at[entry] is None or id in bypassed):
            steps.append(follow(grid.turned(between(entry, exit)), origin))
            continue
        if entry is not None:
            steps.append(follow(grid.turned(to_stop(face, entry)), origin))
        if exit is not None:
            onward = grid.turned(to_stop(face, exit)).backwards()
            steps.append(("" if steps else f"M{xy(origin + onward.start)}") + follow(onward, origin))
    return "".join(steps)
