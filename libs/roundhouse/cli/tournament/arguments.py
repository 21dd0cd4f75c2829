"""Parses command-line arguments: durations, entrants and tables."""

import re
from collections.abc import Iterable
from typing import Any

import click

from roundhouse.client import Client
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1.tournament_pb2 import Table

COUNT = click.IntRange(0, 2**31 - 1)
INTEGER = click.IntRange(-(2**31), 2**31 - 1)
SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Duration(click.ParamType[int]):
    """A duration such as 90s, 45m, 2h30m or 14d, converted to seconds."""

    name = "duration"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).lower().replace(" ", "")
        if not re.fullmatch(r"(\d{1,9}[smhd])+", text):
            self.fail(f"{value!r} is not a duration such as 90s, 45m, 2h30m or 14d.", param, ctx)
        seconds = sum(int(count) * SECONDS_IN[unit] for count, unit in re.findall(r"(\d+)(\w)", text))
        if seconds > 365 * SECONDS_IN["d"]:
            self.fail(f"{value} is longer than 365 days.", param, ctx)
        return seconds


def parsed_json(typed: str) -> object:
    return json_codec.parse(typed.encode())


def find_entrant(client: Client, tournament: str, typed: str) -> str:
    """The id of the entrant with this id or name."""
    return _pick(typed, ((entrant.id, entrant.name) for entrant in client.entrants(tournament)), "entrant")


def find_seat(table: Table, typed: str) -> int:
    entrant = _pick(typed, zip(table.entrants, table.names, strict=True), "entrant at this table")
    return list(table.entrants).index(entrant)


def find_table(client: Client, tournament: str, typed: str) -> Table:
    """Find a table by its game's id, or by ROUND.TABLE."""
    for number in range(client.tournament(tournament).rounds_paired, 0, -1):
        for table in client.tables(tournament, number):
            if typed in (table.game, f"{number}.{table.number}"):
                return table
    raise click.ClickException(f"There is no table {typed!r}. Give ROUND.TABLE, such as 1.2, or a game's id.")


def _pick(typed: str, candidates: Iterable[tuple[str, str]], kind: str) -> str:
    names = dict(candidates)
    if typed in names:
        return typed
    named = [entrant for entrant, name in names.items() if name.casefold() == typed.strip().casefold()]
    if not named:
        raise click.ClickException(f"No {kind} has the name or id {typed!r}.")
    if len(named) > 1:
        raise click.ClickException(
            f"More than one {kind} is called {typed!r}. Give an id: {', '.join(named)}."
        )
    return named[0]
