"""Commands that show a tournament's entrants, tables, standings and audit trail."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

import click

from roundhouse.cli.tournament.arguments import COUNT
from roundhouse.cli.tournament.progress import follow, progress
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse_kernel import json_codec
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb


@click.command("list")
@click.option("--limit", type=COUNT, metavar="N", default=20, help="[default: 20]")
@connected
def list_(session: CliSession, limit: int) -> None:
    """List tournaments, newest first."""
    found = list(islice(session.client.tournaments(), limit))
    rows = [(t.id, t.regulations.name, t.regulations.title, t.entrants, progress(t)) for t in found]
    session.tabulate({"tournaments": found}, ["tournament", "name", "title", "entrants", "progress"], rows)


@click.command()
@click.argument("tournament")
@connected
def entrants(session: CliSession, tournament: str) -> None:
    """List the entrants, in the order of entry."""
    found = session.client.entrants(tournament)
    rows = [
        (e.id, e.name, e.player or "bot", "withdrawn" if e.withdrawn else "checked in" * e.checked_in)
        for e in found
    ]
    session.tabulate({"entrants": found}, ["entrant", "name", "player", "status"], rows)


@click.command()
@click.argument("tournament")
@click.option("--round", "only", type=COUNT, metavar="N", help="[default: every round]")
@connected
def tables(session: CliSession, tournament: str, only: int | None) -> None:
    """Show who sits where, with results."""
    client = session.client
    numbers = range(1, client.tournament(tournament).rounds_paired + 1) if only is None else [only]
    rounds = {number: client.tables(tournament, number) for number in numbers}
    session.tabulate(
        {"rounds": [{"round": number, "tables": paired} for number, paired in rounds.items()]},
        ["table", "game", "seat", "name", "place", "score", "outcome"],
        (row for number, paired in rounds.items() for table in paired for row in _seats(number, table)),
    )


@click.command()
@click.argument("tournament")
@click.option("--csv", type=click.File("wb", lazy=True), help="Write them to this file for a spreadsheet.")
@connected
def standings(session: CliSession, tournament: str, csv: BinaryIO | None) -> None:
    """Show the standings, with each tie-break."""
    if csv is None:
        show_standings(session, tournament)
    elif session.as_json:
        raise click.UsageError("Choose either --csv or --json.")
    else:
        sheet = session.client.standings_csv(tournament)  # Fetch first: a refusal must not empty the file.
        csv.write(sheet)


@click.command()
@click.argument("tournament")
@connected
def watch(session: CliSession, tournament: str) -> None:
    """Report progress until the end, then show the standings."""
    show_outcome(session, follow(session.client, tournament))


@click.command()
@click.argument("tournament")
@connected
def audit(session: CliSession, tournament: str) -> None:
    """List the organiser's commands. For entrants and the organiser."""
    trail = session.signed_in().audit(tournament)
    rows = [(e.number, e.time, _outcome(e), _describe(e.command), e.command.reason) for e in trail]
    session.tabulate({"commands": trail}, ["number", "time", "outcome", "command", "reason"], rows)


def show_outcome(session: CliSession, ended: pb.Tournament) -> None:
    lines = show_standings(session, ended.id)
    if winners := [line.name for line in lines if line.entrant in ended.winners]:
        note(f"Won by {' and '.join(winners)}.")


def show_standings(session: CliSession, tournament: str) -> list[pb.Line]:
    whole = session.client.standings(tournament)
    lines, tie_breaks = list(whole.standings), json_codec.to_document(whole)["tie_breaks"]
    session.tabulate(
        {"tie_breaks": tie_breaks, "standings": lines},
        ["rank", "name", "points", "games", *(each.replace("_", " ") for each in tie_breaks)],
        [(n.rank, n.name + " (withdrawn)" * n.withdrawn, n.points, n.games, *n.tie_breaks) for n in lines],
    )
    return lines


def _seats(round: int, table: pb.Table) -> Iterator[tuple[object, ...]]:
    outcome = json_codec.to_document(table.outcome)
    corrected = " (corrected)" * table.outcome.corrected
    results = {
        each["seat"]: (each["place"], each["score"], each["kind"] + corrected) for each in outcome["seats"]
    }
    for seat, name in enumerate(table.names):
        label = ("", "") if seat else (f"{round}.{table.number}", table.game)
        yield *label, seat, name, *results.get(seat, ("", "", ""))


def _outcome(entry: pb.AuditEntry) -> str:
    return f"refused: {entry.refusal}" if entry.refusal else "pending" if entry.pending else "done"


def _describe(command: pb.Command) -> str:
    fields = json_codec.to_document(command)
    kind = command.WhichOneof("kind") or "unknown"
    details = [f"{key}={json.dumps(value)}" for key, value in fields.get(kind, {}).items() if value != ""]
    return " ".join([kind, *details])
