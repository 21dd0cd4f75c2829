"""Printing the answers to a file of positions."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from roundhouse.routes import tables
from roundhouse.routes.hex_scene import hex_scene
from roundhouse.routes.pictures import SvgWriter
from roundhouse.routes.position_scene import position_scene
from roundhouse.routes.progress import Progress
from roundhouse.routes.scene import Scene
from roundhouse.routes.solver import Solver, graph_has_no_tiles, spec_of
from roundhouse.routes.text import Document
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position
from roundhouse_routing.rules.kinds import GRAPH, HEX_MAP, kind_of

_WIDTH_SAMPLE_SIZE = 500


@dataclass(frozen=True)
class OutputOptions:
    as_json: bool
    what_if: bool
    svg: Path | None
    time_limit_ms: int | None

    def with_time_limit(self, entry: PositionEntry) -> PositionEntry:
        """A position's own time limit takes precedence."""
        if self.time_limit_ms is None or not isinstance(entry.value, dict):
            return entry
        return PositionEntry(entry.place, {"time_limit_ms": self.time_limit_ms} | entry.value)


def answer_positions(
    entries: Iterator[PositionEntry], count: Callable[[], int], solver: Solver, options: OutputOptions
) -> bool:
    """Returns whether every position was answered."""
    head = list(islice(entries, _WIDTH_SAMPLE_SIZE))
    pictures = SvgWriter(options.svg, several=len(head) > 1) if options.svg else None
    show, progress, all_ok = _formatter(head, options), Progress(count), True
    with closing(progress), closing(solver(map(options.with_time_limit, chain(head, entries)))) as results:
        for number, (entry, answer, ms) in enumerate(results, 1):
            name, error = _name(entry), None
            if isinstance(answer, Refusal):
                error = answer
            else:
                progress.echo(show(name, answer, ms, spec_of(entry.value).currency))
                if pictures and kind_of(entry.value) is GRAPH:
                    error = graph_has_no_tiles()
                elif pictures:
                    pictures.save(number, answer["name"], _scene(entry.value, answer), answer, name)
            if error:
                progress.echo(f"Error: {entry.place}: {error}", err=True)
                all_ok = False
            progress.advance()
    return all_ok


def _scene(value: Document, answer: Document) -> Scene:
    if kind_of(value) is HEX_MAP:
        return hex_scene(value, answer, spec_of(value).currency)
    return position_scene(Position.from_json(value), answer)


def _name(entry: PositionEntry) -> str:
    name = entry.value.get("name") if isinstance(entry.value, dict) else None
    return str(name) if isinstance(name, str | int) and name != "" else entry.place


def _formatter(
    head: Sequence[PositionEntry], options: OutputOptions
) -> Callable[[str, Document, float, str], str]:
    if options.as_json:
        return lambda _name, answer, ms, _currency: json.dumps(answer | {"ms": round(ms, 4)})
    if options.what_if:
        return tables.ranking
    return tables.AnswerTable([_name(entry) for entry in head]).rows
