"""A tile, checked and prepared once, however often it is laid."""

from typing import NamedTuple

from msgspec import Struct

from roundhouse_kernel.messages import Refusal
from roundhouse_routing.rules.hexes import form
from roundhouse_routing.rules.hexes.checks import choice

BROAD: tuple[str, ...] = ("broad",)
MAX_LANE = 5
_KINDS = ("city", "town", "offboard")
_GAUGES = {"broad": BROAD, "narrow": ("narrow",), "dual": ("broad", "narrow")}


class End(NamedTuple):
    is_stop: bool
    number: int
    """The stop's index, or the edge at rotation 0."""
    lane: int = 0


_ENDS = {f"s{stop}": End(True, stop) for stop in range(form.MAX_TILE_STOPS)} | {
    f"e{edge}{lane:+}".removesuffix("+0"): End(False, edge, lane)
    for edge in range(6)
    for lane in range(-MAX_LANE, MAX_LANE + 1)
}


class Stop(Struct):
    kind: str
    slots: int
    given: form.Stop


class Path(Struct):
    ends: tuple[End, End]
    gauges: tuple[str, ...]
    terminus: End | None
    """The stop at which a route that uses the path must end."""
    given: form.Path


class Tile:
    def __init__(self, given: form.Tile, field: str) -> None:
        """`field` is where the user wrote it."""
        self.given = given
        self.stops = [_stop(stop, field, index) for index, stop in enumerate(given.stops)]
        self.paths = [_path(path, len(given.stops), field, index) for index, path in enumerate(given.paths)]
        self.termini = {path.terminus.number for path in self.paths if path.terminus}
        """The stops that have a terminal path."""
        self.mixed_edges = self._mixed_edges() if any(path.gauge for path in given.paths) else set()
        """The ends at which both gauges reach an edge."""

    def has_through_path(self, stop: int) -> bool:
        end = End(True, stop)
        return any(end in path.ends and end != path.terminus for path in self.paths)

    def _mixed_edges(self) -> set[End]:
        broad, narrow = (
            {end for path in self.paths if gauge in path.gauges for end in path.ends if not end.is_stop}
            for gauge in _GAUGES["dual"]
        )
        return broad & narrow


def _stop(stop: form.Stop, tile: str, index: int) -> Stop:
    kind = choice(stop.kind, _KINDS, f"{tile}.stops[{index}].kind")
    return Stop(kind, int(kind == "city") if stop.slots is None else stop.slots, stop)


def _path(path: form.Path, stop_count: int, tile: str, index: int) -> Path:
    if not (ends := _ends(path.ends, stop_count)):
        raise Refusal(
            "hexes_bad_path",
            "{field}: give two different ends among the edges e0 to e5, their lanes such as e0+1, and the "
            "tile's stops from s0.",
            field=f"{tile}.paths[{index}].ends",
        )
    gauges, terminus = BROAD, None
    if path.gauge:
        gauges = _GAUGES[choice(path.gauge, list(_GAUGES), f"{tile}.paths[{index}].gauge")]
    if path.terminal:
        terminus = ends[1] if ends[1].is_stop else ends[0]
        if not terminus.is_stop:
            raise Refusal(
                "hexes_terminal_without_stop",
                "{field}: only a path to a stop can be terminal.",
                field=f"{tile}.paths[{index}].terminal",
            )
    return Path(ends, gauges, terminus, path)


def _ends(names: tuple[str, ...], stop_count: int) -> tuple[End, End] | None:
    if len(names) == 2:
        one, other = _ENDS.get(names[0]), _ENDS.get(names[1])
        if (
            one
            and other
            and (one.number != other.number or one.is_stop != other.is_stop)
            and not (one.is_stop and one.number >= stop_count)
            and not (other.is_stop and other.number >= stop_count)
        ):
            return one, other
    return None
