"""Commands that show the standings and the cross-table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

import click

from roundhouse.cli.tournament.arguments import COUNT
from roundhouse.cli.tournament.pairings import group_name, ordinal
from roundhouse.cli.tournament.session import CliSession, Section, connected, note
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

MOVEMENTS = {pb.MOVEMENT_PROMOTED: "up", pb.MOVEMENT_RELEGATED: "down"}
LEGEND = "Each result is TABLE PLACE POINTS. One in brackets does not count, and F marks a forfeit."

Columns = dict[str, Callable[[pb.Line], object]]

_division = click.option("--division", default="", metavar="NAME", help="Only this division.")
_group = click.option("--group", type=COUNT, default=0, metavar="N", help="Only this group.")


@click.command()
@click.argument("tournament")
@_division
@_group
@click.option("--csv", type=click.File("wb", lazy=True), help="Write them to this file for a spreadsheet.")
@connected
def standings(session: CliSession, tournament: str, division: str, group: int, csv: BinaryIO | None) -> None:
    """Show the standings, with each tie-break."""
    if csv is None:
        show_standings(session, session.client.tournament(tournament), division, group)
    elif session.as_json:
        raise click.UsageError("Choose either --csv or --json.")
    elif division or group:
        raise click.UsageError("--csv writes the whole standings, so it takes no --division or --group.")
    else:
        sheet = session.client.standings_csv(tournament)  # Fetch first: a refusal must not empty the file.
        csv.write(sheet)


@click.command()
@click.argument("tournament")
@_division
@_group
@connected
def cross_table(session: CliSession, tournament: str, division: str, group: int) -> None:
    """Show each entrant's results for printing, one line an entrant."""
    regulations = session.client.tournament(tournament).regulations
    lines = list(session.client.standings(tournament, division, group).standings)
    _require_found(lines, division, group)
    sections = []
    for caption, members in _by_group(lines):
        results = _by_game(regulations, members) if caption else _by_round(regulations, members)
        columns = (
            _leading() | results | _used(members, {"penalty": _penalty}) | {"points": lambda n: n.points}
        )
        sections.append(_section(": ".join(filter(None, [regulations.name, caption])), columns, members))
    session.tabulate_sections({"standings": lines}, sections)
    if not session.as_json:
        click.echo(f"\n{LEGEND}")


def show_outcome(session: CliSession, ended: pb.Tournament) -> None:
    winners = [line for line in show_standings(session, ended) if line.entrant in ended.winners]
    if winners:
        note(f"Won by {' and '.join(line.name for line in winners)}.")


def show_standings(
    session: CliSession, now: pb.Tournament, division: str = "", group: int = 0
) -> list[pb.Line]:
    whole = session.client.standings(now.id, division, group)
    lines, tie_breaks = list(whole.standings), json_codec.to_document(whole)["tie_breaks"]
    _require_found(lines, division, group)
    columns = _leading() | {"points": lambda line: line.points, "games": lambda line: line.games}
    columns |= {name.replace("_", " "): _tie_break(at) for at, name in enumerate(tie_breaks)}
    optional: Columns = {"penalty": _penalty, "dropped": lambda line: _dropped(now.regulations, line)}
    if now.regulations.semifinals:
        optional |= {"semifinal": lambda n: n.semifinal_place or "", "final": lambda n: n.final_place or ""}
    columns |= _used(lines, optional | {"next season": lambda line: MOVEMENTS.get(line.movement, "")})
    session.tabulate_sections(
        {"tie_breaks": tie_breaks, "standings": lines},
        (_section(caption, columns, members) for caption, members in _by_group(lines)),
    )
    return lines


def _require_found(lines: Sequence[pb.Line], division: str, group: int) -> None:
    if (division or group) and not lines:
        raise click.ClickException("Nobody is in that division or group. `groups` lists them.")


def _by_group(lines: list[pb.Line]) -> Iterator[tuple[str, list[pb.Line]]]:
    if not any(line.group for line in lines):
        yield "", lines
        return
    for number, found in groupby(lines, lambda line: line.group):
        members = list(found)
        yield group_name(number, members[0].division) if number else "In no group", members


def _section(caption: str, columns: Columns, lines: Sequence[pb.Line]) -> Section:
    return Section(caption, list(columns), [[cell(line) for cell in columns.values()] for line in lines])


def _leading() -> Columns:
    return {"rank": lambda line: line.rank, "name": lambda line: line.name + " (withdrawn)" * line.withdrawn}


def _used(lines: Sequence[pb.Line], columns: Columns) -> Columns:
    return {heading: cell for heading, cell in columns.items() if any(map(cell, lines))}


def _tie_break(at: int) -> Callable[[pb.Line], object]:
    return lambda line: line.tie_breaks[at]


def _penalty(line: pb.Line) -> object:
    return -line.penalty or ""


def _dropped(regulations: pb.Regulations, line: pb.Line) -> str:
    if not regulations.best_results:
        return ""
    dropped = (each for each in line.results if not each.counts and each.round <= regulations.rounds)
    return ", ".join(f"{each.points:.2f}" for each in dropped)


def _by_round(regulations: pb.Regulations, lines: Sequence[pb.Line]) -> Columns:
    def column(number: int) -> Callable[[pb.Line], object]:
        return lambda line: ", ".join(
            _cell(regulations, each) for each in line.results if each.round == number
        )

    def heading(number: int) -> str:
        if number <= regulations.rounds:
            return f"round {number}"
        semifinals = any(line.HasField("semifinal_place") for line in lines)
        return "semifinal" if semifinals and number == regulations.rounds + 1 else "final"

    numbers = sorted({each.round for line in lines for each in line.results})
    return {heading(number): column(number) for number in numbers}


def _by_game(regulations: pb.Regulations, lines: Sequence[pb.Line]) -> Columns:
    """In a group an entrant may have two tables in one round, so the columns count their games."""

    def column(at: int) -> Callable[[pb.Line], object]:
        return lambda line: _cell(regulations, line.results[at]) if at < len(line.results) else ""

    return {f"game {at + 1}": column(at) for at in range(max(len(line.results) for line in lines))}


def _cell(regulations: pb.Regulations, result: pb.TableResult) -> str:
    text = f"{result.round}.{result.table} {'F' if result.forfeited else ordinal(result.place)}"
    if result.round > regulations.rounds:
        return text
    return f"{text} {result.points:.2f}" if result.counts else f"[{text} {result.points:.2f}]"
