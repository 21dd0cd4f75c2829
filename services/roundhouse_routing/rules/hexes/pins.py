"""A hex map's pinned routes, as those of its graph."""

from collections import defaultdict
from collections.abc import Iterator

from roundhouse_kernel.messages import Refusal
from roundhouse_routing.rules.graphs.form import PinForm
from roundhouse_routing.rules.graphs.reading import require_within
from roundhouse_routing.rules.hexes import form
from roundhouse_routing.rules.hexes.board import Board
from roundhouse_routing.rules.hexes.checks import hex_named
from roundhouse_routing.rules.hexes.network import Network

ByGauge = dict[str, int]
"""The segments of one path."""


def graph_pins(board: Board, network: Network) -> tuple[PinForm, ...]:
    if not board.given.pinned:
        return ()
    segments: dict[tuple[str, int], ByGauge] = defaultdict(dict)
    for segment, path in enumerate(network.segment_origins):
        segments[path.hex.id, path.number] |= dict.fromkeys(path.gauges, segment)
    return tuple(
        PinForm(pin.train, tuple(_segments(board, segments, pin, f"pinned[{index}].paths")))
        for index, pin in enumerate(board.given.pinned)
    )


def _segments(
    board: Board, segments: dict[tuple[str, int], ByGauge], pin: form.Pin, field: str
) -> Iterator[int]:
    """The graph's own checks then find whether they make a legal route."""
    require_within(len(pin.paths), 1, len(segments), f"the length of {field}")
    stretch, stops = [], 0
    for place, part in enumerate(pin.paths):
        hex = hex_named(board.hexes, part.hex, f"{field}[{place}].hex")
        if (hex.id, part.index) not in segments:
            raise Refusal(
                "hexes_unknown_path",
                "{field}: {hex} has no such path, or it leads off the map or to an impassable border.",
                field=f"{field}[{place}].index",
                hex=hex.id,
            )
        stretch.append(segments[hex.id, part.index])
        stops += sum(end.is_stop for end in hex.tile.paths[part.index].ends)
        if stops >= 2:
            yield from _on_one_gauge(stretch)
            stretch, stops = [], 0
    yield from _on_one_gauge(stretch)


def _on_one_gauge(stretch: list[ByGauge]) -> list[int]:
    """From a stop to the next, dual track takes the gauge of the rest."""
    gauge = "broad" if all("broad" in path for path in stretch) else "narrow"
    return [path[gauge] if gauge in path else path["broad"] for path in stretch]
