"""Commands that make a tournament or change its regulations."""

from typing import Any

import click

from roundhouse.cli.tournament.regulations import changed, given_options, regulation_options
from roundhouse.cli.tournament.sending import sends_command
from roundhouse.cli.tournament.session import CliSession, as_guest, connected, note
from roundhouse.client import Client
from roundhouse.titles import TITLES
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb

DEFAULT_ROUNDS = 3


@click.command()
@click.argument("title", type=click.Choice(TITLES))
@click.argument("name")
@regulation_options(amending=False)
@as_guest
@connected
def create(session: CliSession, **options: Any) -> None:
    """Create a tournament, and print its id."""
    regulations = changed(pb.Regulations(rounds=DEFAULT_ROUNDS), given_options(options))
    created = session.signed_in_or_guest().create_tournament(regulations)
    note(f"{created.regulations.name} is open for entries.")
    session.say(created, created.id)


@click.command()
@click.argument("tournament")
@click.option("--name", help="The tournament's name.")
@click.option("--title", type=click.Choice(TITLES), help="It takes its default options, or --options.")
@regulation_options(amending=True)
@click.option("--no-clock", is_flag=True, default=None, help="Play without a clock.")
@sends_command
def amend(client: Client, tournament: str, no_clock: bool | None, **options: Any) -> pb.Command:
    """Change the regulations, before the start.

    What you leave out stays as it is. An empty text, 0 or 0s takes a setting away.
    """
    if not ((given := given_options(options)) or no_clock):
        raise click.UsageError("Give at least one regulation to change.")
    regulations = client.tournament(tournament).regulations
    if no_clock:
        regulations.ClearField("clock")
    return pb.Command(amend=pb.Amend(regulations=changed(regulations, given)))


@click.command()
@click.argument("tournament")
@click.option("--name", default="", help="[default: the last one's, with its number raised]")
@click.option("--starts-at", metavar="TIME", default="", help="Start unprompted at this time.")
@connected
def next_season(session: CliSession, tournament: str, name: str, starts_at: str) -> None:
    """Make a finished tournament's next season, and print its id.

    It has the same regulations, and the entrants who did not withdraw, after promotion and relegation.
    """
    created = session.signed_in().next_season(tournament, name, starts_at)
    note(f"{created.regulations.name} is open for entries, with {created.entrants} carried over.")
    session.say(created, created.id)
