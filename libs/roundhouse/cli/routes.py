import math
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

if TYPE_CHECKING:
    from roundhouse.routes.solver import Solver


def _milliseconds(_: click.Context, __: click.Parameter, seconds: float | None) -> int | None:
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("it must be a number of seconds.")
    return None if seconds is None else round(seconds * 1000)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON for each position, or for the game."
)
@click.option(
    "--what-if", is_flag=True, help="Rank every tile lay and station by the best run that it allows."
)
@click.option(
    "--svg",
    type=click.Path(path_type=Path),
    help="Draw the map with its routes: to this file for one position, into this folder for several.",
)
@click.option(
    "--time-limit",
    "time_limit_ms",
    type=click.FloatRange(0.001, 5),
    callback=_milliseconds,
    metavar="SECONDS",
    help="For each search; 5 if left out. Past it, the answer is the best run so far.",
)
@click.option("--server", metavar="URL", help="Send the positions to a running gateway.")
def routes(
    file: BinaryIO,
    as_json: bool,
    what_if: bool,
    svg: Path | None,
    time_limit_ms: int | None,
    server: str | None,
) -> None:
    """Find the best run for each position in FILE, or review the runs of an 18xx.games export.

    FILE has a position, a graph or a hex map on each line, and may be gzipped; - is standard input. A
    position's "title" says which map it is on. A bad position is reported, and the rest are solved.
    """
    from roundhouse.routes.answers import OutputOptions, answer_positions
    from roundhouse_rail.routes.files import MAX_FILE_BYTES, is_export, read_entries, unpacked

    if what_if and svg:
        raise click.UsageError("Choose either --what-if or --svg.")
    options = OutputOptions(as_json, what_if, svg, time_limit_ms)
    data = unpacked(file.read(MAX_FILE_BYTES + 1))

    def count() -> int:
        return sum(1 for _ in read_entries(data))

    entries = read_entries(data)
    first = next(entries)
    with ExitStack() as stack:
        if is_export(first, data):
            if what_if:
                raise click.UsageError("--what-if needs positions, and this is a game.")
            from roundhouse.routes.review import review_game

            review_game(data, _solver(server, what_if, stack), options)
        elif not answer_positions(chain([first], entries), count, _solver(server, what_if, stack), options):
            raise SystemExit(1)


def _solver(server: str | None, what_if: bool, stack: ExitStack) -> "Solver":
    if server is None:
        from roundhouse.routes.local import LocalSolver

        return LocalSolver(what_if).results
    from roundhouse.client import Client
    from roundhouse.routes.remote import RemoteSolver

    return RemoteSolver(stack.enter_context(Client(server)), what_if).results
