"""The interface that the local and the remote solver share."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple

from roundhouse.routes.text import Document
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.registry import rail_title, rail_titles
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.spec import Spec
from roundhouse_routing.rules.kinds import GRAPH, MapKind


class SolverResult(NamedTuple):
    entry: PositionEntry
    answer: Document | Refusal
    ms: float = 0


Solver = Callable[[Iterable[PositionEntry]], Generator[SolverResult, None, None]]
"""Yields a result for every entry, in order. Close the generator to stop early."""


def spec_of(value: Any) -> Spec:
    """The title that an entry names. For a graph, or an entry that will be refused, it is the default."""
    named = value.get("title") if isinstance(value, dict) else None
    return rail_titles().get(str(named)) or rail_title()


def graph_has_no_tiles() -> Refusal:
    return Refusal("graph_has_no_tiles", "--what-if and --svg need a position on a map, and this is a graph.")


def no_what_if(kind: MapKind) -> Refusal:
    if kind is GRAPH:
        return graph_has_no_tiles()
    return Refusal("hexes_no_what_if", "--what-if needs a position of a rail title, and this is a hex map.")
