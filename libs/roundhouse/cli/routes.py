"""`roundhouse routes`."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, BinaryIO

import click

if TYPE_CHECKING:
    from roundhouse_rail.routes.answer import Answer
    from roundhouse_rail.routes.files import Entry
    from roundhouse_rail.routes.position import Position

    Solver = Callable[[Position], Answer]

RATE_LIMIT_PAUSE = 1.0


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each position.")
@click.option("--server", metavar="URL", help="Send the positions to a running gateway.")
def routes(file: BinaryIO, as_json: bool, server: str | None) -> None:
    """Find the best run for each 1882 position in FILE.

    FILE has one JSON object a line; - is standard input. A bad position is reported, and the rest are solved.
    """
    from roundhouse_events.play.words import Refusal
    from roundhouse_rail.routes.files import MOST_BYTES, read_entries

    try:
        entries = read_entries(file.read(MOST_BYTES + 1))
        with _in_process() if server is None else _through_gateway(server) as solver:
            faults = _answer_each(entries, solver, _as_json if as_json else _as_text)
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from refusal
    if faults:
        raise SystemExit(1)


def _answer_each(entries: Iterable[Entry], solver: Solver, show: Callable[[Answer, str, float], str]) -> int:
    """Gives the number that had no answer."""
    from roundhouse_events.play.words import Refusal
    from roundhouse_rail.routes.position import Position

    faults = 0
    for place, value in entries:
        try:
            if isinstance(value, Refusal):
                raise value
            start = time.perf_counter()
            answer = solver(Position.from_json(value))
            click.echo(show(answer, place, (time.perf_counter() - start) * 1000))
        except Refusal as refusal:
            click.echo(f"Error: {place}: {refusal}", err=True)
            faults += 1
    return faults


@contextmanager
def _in_process() -> Iterator[Solver]:
    from roundhouse_rail.routes.solving import solve, warm_up

    warm_up()
    yield solve


@contextmanager
def _through_gateway(url: str) -> Iterator[Solver]:
    from roundhouse.client import Client, Refused, Unreachable
    from roundhouse_rail.routes.answer import Answer
    from roundhouse_rail.routes.checks import check

    def solve(position: Position) -> Answer:
        check(position)  # A message cannot hold every number that JSON can.
        while True:
            try:
                return Answer.from_message(client.routes(position.message()))
            except Refused as refused:
                if refused.status == HTTPStatus.UNAUTHORIZED:
                    raise click.ClickException(str(refused)) from refused
                if refused.status != HTTPStatus.TOO_MANY_REQUESTS:
                    raise
                time.sleep(RATE_LIMIT_PAUSE)

    try:
        with Client(url) as client:
            yield solve
    except Unreachable as error:
        raise click.ClickException(str(error)) from error


def _as_json(answer: Answer, place: str, ms: float) -> str:
    return json.dumps(answer.document() | {"ms": round(ms, 3)})


def _as_text(answer: Answer, place: str, ms: float) -> str:
    name = "".join(sign if sign.isprintable() else "?" for sign in answer.name) or place
    verdict = "proven best" if answer.optimal else "the best found, not proven"
    lines = [f"{name}: ${answer.revenue} ({verdict}, {ms:.1f} ms)"]
    for route in answer.routes:
        bonus = f", with a bonus of ${route.bonus}" if route.bonus else ""
        stops = " - ".join(stop.hex for stop in route.stops)
        lines.append(f"  {route.train} train {f'${route.revenue}':>6}  {stops}{bonus}")
    return "\n".join(lines)
