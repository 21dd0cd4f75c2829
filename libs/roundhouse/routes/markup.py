"""SVG elements. Whatever text goes in stays text."""

from xml.etree.ElementTree import Element, SubElement

from roundhouse.routes.wording import printable

INK = "#22252b"
WHITE = "#fff"


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """`stroke_width` stands for `stroke-width`."""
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
