"""SVG elements and path commands. Text is always escaped."""

from xml.etree.ElementTree import Element, SubElement

from roundhouse.routes.text import printable
from roundhouse_rail.geometry import Curve

INK = "#22252b"
WHITE = "#fff"


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """An underscore in an attribute's name becomes a hyphen, as in `stroke-width`."""
    return SubElement(
        parent,
        tag,
        {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):zg}"
            for name, value in attributes.items()
        },
    )


def disc(parent: Element, at: complex, radius: float, fill: str, **attributes: str | float) -> None:
    add(parent, "circle", cx=at.real, cy=at.imag, r=radius, fill=fill, **attributes)


def write(parent: Element, at: complex, text: str, size: float, **attributes: str | float) -> None:
    """`at` is half-way up the capitals."""
    line = add(parent, "text", x=at.real, y=at.imag + 0.36 * size, font_size=size, **attributes)
    line.text = printable(text)


def xy(point: complex) -> str:
    return f"{point.real:z.1f},{point.imag:z.1f}"


def follow(curve: Curve, origin: complex) -> str:
    """The path command that goes on from the curve's start to its end."""
    if not curve.radius:
        return f"L{xy(origin + curve.end)}"
    return f"A{xy(abs(curve.radius) * (1 + 1j))} 0 0 {curve.radius > 0:d} {xy(origin + curve.end)}"
