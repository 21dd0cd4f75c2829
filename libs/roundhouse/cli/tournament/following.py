"""Commands that list tournaments and their entrants, and follow their progress."""

from itertools import islice

import click

from roundhouse.cli.tournament.arguments import COUNT
from roundhouse.cli.tournament.progress import follow, progress
from roundhouse.cli.tournament.session import CliSession, connected
from roundhouse.cli.tournament.standings import show_outcome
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
    divided = any(entrant.division for entrant in found)
    rows = [(e.id, e.name, e.player or "bot", *[e.division] * divided, _status(e)) for e in found]
    session.tabulate(
        {"entrants": found}, ["entrant", "name", "player", *["division"] * divided, "status"], rows
    )


@click.command()
@click.argument("tournament")
@connected
def status(session: CliSession, tournament: str) -> None:
    """Say where a tournament stands, and what it waits for."""
    now = session.client.tournament(tournament)
    session.say(now, progress(now))


@click.command()
@click.argument("tournament")
@connected
def watch(session: CliSession, tournament: str) -> None:
    """Report progress until the end, then show the standings."""
    show_outcome(session, follow(session.client, tournament))


def _status(entrant: pb.Entrant) -> str:
    return "withdrawn" if entrant.withdrawn else "checked in" * entrant.checked_in
