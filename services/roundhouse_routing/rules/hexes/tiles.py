"""A tile, checked and prepared once, however often it is laid."""

from typing import Any, NamedTuple

from msgspec import Struct

from roundhouse_kernel.messages import Refusal
from roundhouse_routing.rules.hexes import form
from roundhouse_routing.rules.hexes.checks import (
    MAX_PATHS,
    MAX_SLOTS,
    MAX_STOPS,
    choice,
    require_names,
    require_size,
    require_within,
)

Fields = dict[str, Any]
"""Part of a graph, as in JSON."""

BUILT = "#"
"""Starts the names of the groups that the builder adds."""
BROAD = ("broad",)
MAX_LANE = 5
_KINDS = ("city", "town", "offboard")
_GAUGES: dict[str, tuple[str, ...]] = {"broad": BROAD, "narrow": ("narrow",), "dual": ("broad", "narrow")}


class End(NamedTuple):
    is_stop: bool
    number: int
    """The stop's index, or the edge at rotation 0."""
    lane: int = 0


_ENDS = {f"s{stop}": End(True, stop) for stop in range(MAX_STOPS)} | {
    f"e{edge}{lane:+}".removesuffix("+0"): End(False, edge, lane)
    for edge in range(6)
    for lane in range(-MAX_LANE, MAX_LANE + 1)
}


class Stop(Struct):
    kind: str
    slots: int
    fields: Fields
    """What goes into the graph wherever the tile lies."""


class Path(Struct):
    ends: tuple[End, End]
    gauges: tuple[str, ...]
    terminus: End | None
    """The stop at which a route that uses the path must end."""
    fields: Fields


class Tile:
    def __init__(self, given: form.Tile, field: str) -> None:
        if len(given.stops) > MAX_STOPS or len(given.paths) > MAX_PATHS:
            require_size(given.stops, MAX_STOPS, f"{field}.stops")
            require_size(given.paths, MAX_PATHS, f"{field}.paths")
        self.given = given
        self.field = field
        """Where the user wrote it."""
        self.stops = [_stop(stop, f"{field}.stops[{n}]") for n, stop in enumerate(given.stops)]
        self.paths = [
            _path(path, len(given.stops), f"{field}.paths[{n}]") for n, path in enumerate(given.paths)
        ]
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


def group_names(names: tuple[str, ...], field: str) -> list[str]:
    """A user's names, kept apart from the builder's own."""
    require_names(names, field)
    return [BUILT + name if name.startswith(BUILT) else name for name in names]


def _stop(stop: form.Stop, field: str) -> Stop:
    kind = stop.kind if stop.kind in _KINDS else choice(stop.kind, _KINDS, f"{field}.kind")
    slots = int(kind == "city") if stop.slots is None else stop.slots
    require_within(slots, 0, MAX_SLOTS, f"{field}.slots")
    fields = _shared_fields(stop, field)
    if stop.length is not None:
        fields["length"] = stop.length
    if stop.revenue_by_train:
        require_names(stop.revenue_by_train, f"{field}.revenue_by_train")
        fields["revenue_by_train"] = stop.revenue_by_train
    if stop.min_stops:
        fields["min_stops"] = stop.min_stops
    if stop.always_paid:
        fields["always_paid"] = True
    return Stop(kind, slots, fields)


def _path(path: form.Path, stop_count: int, field: str) -> Path:
    one, other = ends = _ends(path.ends, stop_count, field)
    gauges = _GAUGES[choice(path.gauge, list(_GAUGES), f"{field}.gauge")] if path.gauge else BROAD
    terminus = (other if other.is_stop else one) if path.terminal else None
    if terminus and not terminus.is_stop:
        raise Refusal(
            "hexes_terminal_without_stop",
            "{field}: only a path to a stop can be terminal.",
            field=f"{field}.terminal",
        )
    fields = _shared_fields(path, field)
    if path.length:
        fields["length"] = path.length
    return Path(ends, gauges, terminus, fields)


def _shared_fields(part: form.Stop | form.Path, field: str) -> Fields:
    fields: Fields = {"revenue": part.revenue} if part.revenue else {}
    if part.length_by_train:
        require_names(part.length_by_train, f"{field}.length_by_train")
        fields["length_by_train"] = part.length_by_train
    if part.groups:
        fields["groups"] = group_names(part.groups, f"{field}.groups")
    return fields


def _ends(names: tuple[str, ...], stop_count: int, field: str) -> tuple[End, End]:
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
    raise Refusal(
        "hexes_bad_path",
        "{field}: give two different ends among the edges e0 to e5, their lanes such as e0+1, and the "
        "tile's stops from s0.",
        field=f"{field}.ends",
    )
