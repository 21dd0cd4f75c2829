"""For every run of an exported game, what was earned and what could have been."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing

import click

from roundhouse.routes import tables
from roundhouse.routes.answers import OutputOptions
from roundhouse.routes.pictures import SvgWriter
from roundhouse.routes.position_scene import position_scene
from roundhouse.routes.progress import Progress
from roundhouse.routes.runs import ExportedRun, runs_of
from roundhouse.routes.solver import Solver
from roundhouse.routes.text import Document
from roundhouse_kernel.json_codec import to_document
from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports.reading import read
from roundhouse_rail.registry import rail_title, rail_titles
from roundhouse_rail.routes.files import PositionEntry


def review_game(data: bytes, solver: Solver, options: OutputOptions) -> None:
    """An illegal action is refused once the runs before it have been reported."""
    export = read(data, rail_titles())
    currency = rail_title(export.title).currency
    runs: list[ExportedRun] = []
    try:
        runs.extend(runs_of(export))
    except Refusal:
        if runs:
            _report(runs, currency, solver, options)
        raise
    _report(runs, currency, solver, options)


def _report(runs: Sequence[ExportedRun], currency: str, solver: Solver, options: OutputOptions) -> None:
    lines = list(_compare(runs, solver, options))
    totals = _totals(lines)
    click.echo(
        json.dumps({"runs": lines, "totals": totals})
        if options.as_json
        else tables.game(lines, totals, currency)
    )


def _compare(runs: Sequence[ExportedRun], solver: Solver, options: OutputOptions) -> Iterator[Document]:
    pictures = SvgWriter(options.svg, several=True) if options.svg else None
    entries = (PositionEntry(f"action {run.action}", to_document(run.position.message())) for run in runs)
    with (
        closing(Progress(lambda: len(runs))) as progress,
        closing(solver(map(options.with_time_limit, entries))) as results,
    ):
        for (entry, answer, ms), run in zip(results, runs, strict=True):
            if isinstance(answer, Refusal):
                raise click.ClickException(f"{entry.place}: {answer}")
            if pictures:
                played = f"{run.position.spec.currency}{run.played}"
                title = f"Action {run.action}, {run.round}: {run.president} ran for {played}"
                scene = position_scene(run.position, answer)
                pictures.save(run.action, run.position.corporation, scene, answer, title)
            progress.advance()
            yield _line(run, answer, ms)


def _line(run: ExportedRun, answer: Document, ms: float) -> Document:
    best = max(answer["revenue"], run.played)  # A search that was cut short may have found less.
    return {
        "action": run.action,
        "round": run.round,
        "corporation": run.position.corporation,
        "president": run.president,
        "played": run.played,
        "best": best,
        "missed": best - run.played,
        "optimal": answer["optimal"],
        "routes": answer["routes"],
        "ms": round(ms, 4),
    }


def _totals(lines: Sequence[Document]) -> list[Document]:
    totals = []
    for corporation in sorted({line["corporation"] for line in lines}):
        own = [line for line in lines if line["corporation"] == corporation]
        sums = {field: sum(line[field] for line in own) for field in ("played", "best", "missed")}
        optimal = all(line["optimal"] for line in own)
        totals.append({"corporation": corporation, "runs": len(own), **sums, "optimal": optimal})
    return totals
