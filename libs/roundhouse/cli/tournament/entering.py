"""Commands to enter, check in and withdraw."""

import click

from roundhouse.cli.tournament.arguments import find_entrant
from roundhouse.cli.tournament.session import CliSession, as_guest, connected


@click.command()
@click.argument("tournament")
@as_guest
@connected
def enter(session: CliSession, tournament: str) -> None:
    """Enter a tournament, or come back to it."""
    if not (session.has_token or click.get_current_context().params["guest"]):
        raise click.UsageError("Give your --token, or --as NAME to enter as a new guest.")
    entrant = session.signed_in_or_guest().enter(tournament)
    session.say(entrant, f"{entrant.name} has entered as {entrant.id}.")


@click.command()
@click.argument("tournament")
@click.argument("entrant", required=False)
@connected
def check_in(session: CliSession, tournament: str, entrant: str | None) -> None:
    """Say that you are there to play; as the organiser, that ENTRANT is."""
    client = session.signed_in()
    present = client.check_in(
        tournament, "" if entrant is None else find_entrant(client, tournament, entrant)
    )
    session.say(present, f"{present.name} has checked in.")


@click.command()
@click.argument("tournament")
@connected
def withdraw(session: CliSession, tournament: str) -> None:
    """Drop out. A bot takes any open seat of yours, which places last."""
    entrant = session.signed_in().withdraw(tournament)
    session.say(entrant, f"{entrant.name} has withdrawn.")
