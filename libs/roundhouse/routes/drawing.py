"""A position and its routes as an SVG picture."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap
from xml.etree.ElementTree import Element, tostring

from roundhouse.routes import text
from roundhouse.routes.grid import Grid
from roundhouse.routes.map_drawing import TRACK_WIDTH, draw_stops_and_labels, draw_tiles
from roundhouse.routes.svg import INK, WHITE, add, disc, follow, write, xy
from roundhouse.routes.text import Document
from roundhouse_rail.geometry import between, to_stop
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.tiles import Tile, opposite

# A colour and a dash pattern for each train that a position may have.
# The dashes tell routes apart without colour.
_ROUTE_STYLES = (
    ("#d81b60", "none"),
    ("#1257d6", "11 5"),
    ("#e86a00", "3 4"),
    ("#007f6e", "12 4 3 4"),
    ("#7b2fbf", "20 5"),
    ("#5d4037", "6 6"),
    ("#0097c4", "3 3 3 9"),
    ("#667a00", "12 3 3 3 3 3"),
)
_MARGIN = 24
_LINE_HEIGHT = 26
_MAP_WIDTH = 1280
"""A map of any width is scaled to the page, which the legend's lines need all of."""


def draw(position: Position, answer: Document, title: str) -> str:
    faces, grid = check(position), Grid(position.spec.board)
    scale = _MAP_WIDTH / grid.size.real
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "fill": INK})
    add(svg, "title").text = text.printable(title)
    add(svg, "rect", width="100%", height="100%", fill=WHITE)
    top = _draw_legend(svg, position, answer, title)
    page = add(svg, "g", transform=f"translate({_MARGIN},{top}) scale({scale:.3f})")
    draw_tiles(page, grid, faces)
    lines = [_route_path(grid, route, faces) for route in answer["routes"]]
    _draw_lines(page, lines)
    for route, (colour, _) in zip(answer["routes"], _ROUTE_STYLES, strict=False):
        _ring_towns(page, grid, route["stops"], faces, colour)
    draw_stops_and_labels(page, grid, faces, position)
    width, height = _MAP_WIDTH + 2 * _MARGIN, round(top + scale * grid.size.imag + _MARGIN)
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "width": str(width), "height": str(height)}
    return tostring(svg, encoding="unicode") + "\n"


def _route_path(grid: Grid, route: Document, faces: dict[str, Tile]) -> str:
    hexes, bypassed = route["hexes"], route.get("bypassed", ())
    exits = [grid.board.hexes[here].neighbours.index(there) for here, there in pairwise(hexes)]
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


def _draw_lines(parent: Element, lines: Sequence[str]) -> None:
    """A route is a band of its colour, dashed in white."""
    for line, (colour, dash) in zip(lines, _ROUTE_STYLES, strict=False):
        group = add(parent, "g", fill="none", stroke_linejoin="round")
        add(group, "path", d=line, stroke=WHITE, stroke_width=TRACK_WIDTH + 6.2)
        add(group, "path", d=line, stroke=colour, stroke_width=TRACK_WIDTH + 3.1)
        if dash != "none":
            add(group, "path", d=line, stroke=WHITE, stroke_width=2.3, stroke_dasharray=dash)


def _ring_towns(
    page: Element, grid: Grid, stops: Sequence[Document], faces: dict[str, Tile], colour: str
) -> None:
    """The ring tells a town on a route from one that the route only passes close by."""
    for stop in stops:
        face = faces[stop["hex"]]
        if face.stops[stop["index"]].kind == "town":
            disc(page, grid.centre(stop["hex"]) + grid.stop_centres(face)[stop["index"]], 9.4, colour)


def _draw_legend(svg: Element, position: Position, answer: Document, title: str) -> int:
    """Returns the legend's height."""
    legend = add(svg, "g", transform=f"translate({_MARGIN},{_MARGIN})")
    write(legend, 10j, text.shortened(title, 80), 22, font_weight="bold")
    trains = ", ".join(position.trains) or "none"
    currency = position.spec.currency
    summary = f"{position.corporation} in phase {position.phase} of {position.spec.id}. Trains: {trains}."
    revenue = f"Revenue: {currency}{answer['revenue']} ({text.proof_note(answer, currency)})."
    write(legend, 40j, f"{summary} {revenue}", 16)
    y, samples = 44 + _LINE_HEIGHT, []
    for route in answer["routes"]:
        samples.append(f"M0,{y}h80")
        write(legend, complex(94, y), f"{route['train']} train", 15, font_weight="bold")
        earned = f"{currency}{route['revenue']}"
        write(legend, complex(214, y), earned, 15, font_weight="bold", text_anchor="end")
        for line in wrap(text.itinerary(route, currency), 125):
            write(legend, complex(230, y), line, 15)
            y += _LINE_HEIGHT
    _draw_lines(legend, samples)
    return y + _MARGIN
