"""The picture of a hex map."""

from roundhouse.routes.grid import Grid
from roundhouse.routes.hex_geometry import tile_geometry
from roundhouse.routes.scene import NEUTRAL_COLOUR, HexShape, RouteShape, Scene, StopShape, TokenShape
from roundhouse.routes.svg import follow, xy
from roundhouse.routes.text import Document, shortened
from roundhouse_routing.rules.hexes import form
from roundhouse_routing.rules.hexes.board import Board, Hex
from roundhouse_routing.rules.hexes.tiles import End

_OWN_COLOUR = "#b3202c"
_RIVAL_COLOUR = "#2f4a6d"


def hex_scene(document: Document, answer: Document, currency: str) -> Scene:
    given = form.read(document)
    board = Board(given)
    grid = Grid({id: hex.place for id, hex in board.hexes.items()}, board.pointy)
    hexes = {id: _hex(grid, hex, given.corporation) for id, hex in board.hexes.items()}
    names = [shortened(train.name or str(number), 8) for number, train in enumerate(given.trains)]
    return Scene(
        grid,
        hexes,
        [RouteShape(_label(names[r["train"]]), _line(grid, hexes, r)) for r in answer["routes"]],
        f"{shortened(given.corporation, 30)}. Trains: {', '.join(names) or 'none'}.",
        currency,
    )


def _label(train: str) -> str:
    """The legend has room for a long name, or for a short one and a word."""
    return train if len(train) > 3 else f"{train} train"


def _hex(grid: Grid, hex: Hex, corporation: str) -> HexShape:
    def rotated(end: End) -> End:
        return end if end.is_stop else end._replace(number=(end.number + hex.given.rotation) % 6)

    tile, printed = hex.tile, hex.tile.given
    centres, curves = tile_geometry(
        tuple(stop.kind for stop in tile.stops),
        tuple((rotated(path.ends[0]), rotated(path.ends[1])) for path in tile.paths),
    )
    stops = [
        StopShape(
            stop.kind,
            grid.point(centres[index]),
            stop.given.revenue,
            stop.slots,
            [_token(token, corporation) for token in hex.tokens.get(index, ())],
        )
        for index, stop in enumerate(tile.stops)
    ]
    track = [grid.turned(curve) for curve in curves]
    gauges = [path.gauge for path in tile.given.paths]
    return HexShape(
        hex.id,
        shortened(hex.given.name, 40),
        hex.given.colour or printed.colour,
        stops,
        track,
        [shortened(hex.given.label or printed.label, 6)],
        hex.given.impassable,
        narrow_track=[curve for curve, gauge in zip(track, gauges, strict=True) if gauge == "narrow"],
        dual_track=[curve for curve, gauge in zip(track, gauges, strict=True) if gauge == "dual"],
    )


def _token(token: form.Token, corporation: str) -> TokenShape:
    others = NEUTRAL_COLOUR if token.neutral else _RIVAL_COLOUR
    return TokenShape(shortened(token.owner, 5), _OWN_COLOUR if token.owner == corporation else others)


def _line(grid: Grid, hexes: dict[str, HexShape], route: Document) -> str:
    first = route["stops"][0]
    at = grid.centre(first["hex"]) + hexes[first["hex"]].stops[first["index"]].centre
    steps = [f"M{xy(at)}"]
    for path in route["paths"]:
        origin, curve = grid.centre(path["hex"]), hexes[path["hex"]].track[path["index"]]
        if abs(origin + curve.end - at) < abs(origin + curve.start - at):
            curve = curve.backwards()
        steps.append(follow(curve, origin))
        at = origin + curve.end
    return "".join(steps)
