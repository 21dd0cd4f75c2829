"""A map and its routes as an SVG picture."""

from collections.abc import Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element, tostring

from roundhouse.routes import text
from roundhouse.routes.map_drawing import TRACK_WIDTH, draw_stops_and_labels, draw_tiles
from roundhouse.routes.scene import Scene
from roundhouse.routes.svg import INK, WHITE, add, disc, write
from roundhouse.routes.text import Document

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
_MAX_SCALE = 2


def draw(scene: Scene, answer: Document, title: str) -> str:
    grid = scene.grid
    scale = min(_MAP_WIDTH / grid.size.real, _MAX_SCALE)
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "fill": INK})
    add(svg, "title").text = text.printable(title)
    add(svg, "rect", width="100%", height="100%", fill=WHITE)
    top = _draw_legend(svg, scene, answer, title)
    page = add(svg, "g", transform=f"translate({_MARGIN},{top}) scale({scale:.3f})")
    draw_tiles(page, scene)
    _draw_lines(page, [route.line for route in scene.routes])
    for route, (colour, _) in zip(answer["routes"], _ROUTE_STYLES, strict=False):
        _ring_towns(page, scene, route, colour)
    draw_stops_and_labels(page, scene)
    width, height = _MAP_WIDTH + 2 * _MARGIN, round(top + scale * grid.size.imag + _MARGIN)
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "width": str(width), "height": str(height)}
    return tostring(svg, encoding="unicode") + "\n"


def _draw_lines(parent: Element, lines: Sequence[str]) -> None:
    """A route is a band of its colour, dashed in white."""
    for line, (colour, dash) in zip(lines, _ROUTE_STYLES, strict=False):
        group = add(parent, "g", fill="none", stroke_linejoin="round")
        add(group, "path", d=line, stroke=WHITE, stroke_width=TRACK_WIDTH + 6.2)
        add(group, "path", d=line, stroke=colour, stroke_width=TRACK_WIDTH + 3.1)
        if dash != "none":
            add(group, "path", d=line, stroke=WHITE, stroke_width=2.3, stroke_dasharray=dash)


def _ring_towns(page: Element, scene: Scene, route: Document, colour: str) -> None:
    """The ring tells a town on a route from one that the route only passes close by.

    A route of one stop has no line, so its ring is all that shows it.
    """
    for visited in route["stops"]:
        stop = scene.hexes[visited["hex"]].stops[visited["index"]]
        at = scene.grid.centre(visited["hex"]) + stop.centre
        if len(route["stops"]) == 1:
            disc(page, at, 5 + 12 * min(stop.slots, 3), colour)
        elif stop.kind == "town":
            disc(page, at, 9.4, colour)


def _draw_legend(svg: Element, scene: Scene, answer: Document, title: str) -> int:
    """Returns the legend's height."""
    legend = add(svg, "g", transform=f"translate({_MARGIN},{_MARGIN})")
    write(legend, 10j, text.shortened(title, 80), 22, font_weight="bold")
    currency = scene.currency
    revenue = f"Revenue: {currency}{answer['revenue']} ({text.proof_note(answer, currency)})."
    write(legend, 40j, f"{scene.summary} {revenue}", 16)
    y, samples = 44 + _LINE_HEIGHT, []
    for route, shape in zip(answer["routes"], scene.routes, strict=True):
        samples.append(f"M0,{y}h80")
        write(legend, complex(94, y), shape.label, 15, font_weight="bold")
        earned = f"{currency}{route['revenue']}"
        write(legend, complex(214, y), earned, 15, font_weight="bold", text_anchor="end")
        for line in wrap(text.itinerary(route, currency), 125):
            write(legend, complex(230, y), line, 15)
            y += _LINE_HEIGHT
    _draw_lines(legend, samples)
    return y + _MARGIN
