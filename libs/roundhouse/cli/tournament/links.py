"""`roundhouse tournament new-link`."""

import click

from roundhouse.cli.tournament.arguments import find_entrant
from roundhouse.cli.tournament.session import Session, connected, note


@click.command("new-link")
@click.argument("tournament")
@click.argument("entrant")
@connected
def new_link(session: Session, tournament: str, entrant: str) -> None:
    """Give a guest of yours a new token, in place of a lost or leaked one."""
    client = session.signed_in()
    given = client.replace_guest_token(tournament, find_entrant(client, tournament, entrant))
    row = given.entrant.id, given.entrant.name, given.token
    session.tabulate(given, ["entrant", "name", "token"], [row])
    note("Pass the guest this token. Their old one no longer works.")
