"""Printing the answers to a file of positions."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from roundhouse.routes import tables
from roundhouse.routes.outcome import Solver, graph_has_no_tiles, is_graph
from roundhouse.routes.pictures import Pictures
from roundhouse.routes.progress import Progress
from roundhouse.routes.wording import Document
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position

_ENTRIES_THAT_SET_THE_WIDTH = 500


@dataclass(frozen=True)
class OutputOptions:
    as_json: bool
    what_if: bool
    svg: Path | None
    time_limit_ms: int | None

    def limited(self, entry: PositionEntry) -> PositionEntry:
        """A position's own limit stands."""
        if self.time_limit_ms is None or not isinstance(entry.value, dict):
            return entry
        return PositionEntry(entry.place, {"time_limit_ms": self.time_limit_ms} | entry.value)


def answer_positions(
    entries: Iterator[PositionEntry], count: Callable[[], int], solver: Solver, wishes: OutputOptions
) -> bool:
    """Gives whether all went well."""
    head = list(islice(entries, _ENTRIES_THAT_SET_THE_WIDTH))
    pictures = Pictures(wishes.svg, several=len(head) > 1) if wishes.svg else None
    show, progress, sound = _presenter(head, wishes), Progress(count), True
    with closing(progress), closing(solver(map(wishes.limited, chain(head, entries)))) as outcomes:
        for number, (entry, answer, ms) in enumerate(outcomes, 1):
            fault = answer if isinstance(answer, Refusal) else None
            if not isinstance(answer, Refusal):
                progress.echo(show(_name(entry), answer, ms))
                if pictures and is_graph(entry.value):
                    fault = graph_has_no_tiles()
                elif pictures:
                    pictures.save(
                        number, answer["name"], Position.from_json(entry.value), answer, _name(entry)
                    )
            if fault:
                progress.echo(f"Error: {entry.place}: {fault}", err=True)
                sound = False
            progress.advance()
    return sound


def _name(entry: PositionEntry) -> str:
    name = entry.value.get("name") if isinstance(entry.value, dict) else None
    return str(name) if isinstance(name, str | int) and name != "" else entry.place


def _presenter(head: Sequence[PositionEntry], wishes: OutputOptions) -> Callable[[str, Document, float], str]:
    if wishes.as_json:
        return lambda _, answer, ms: json.dumps(answer | {"ms": round(ms, 4)})
    if wishes.what_if:
        return tables.ranking
    table = tables.AnswerTable([_name(entry) for entry in head])
    heading = iter([table.heading() + "\n"])  # Only before the first answer, if there is one.
    return lambda name, answer, ms: next(heading, "") + table.rows(name, answer, ms)
