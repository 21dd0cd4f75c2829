"""Sends an organiser's command, and reports its outcome."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from roundhouse.cli.tournament.arguments import find_table
from roundhouse.cli.tournament.session import CliSession, connected
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb


def sends_command(build: Callable[..., pb.Command]) -> Callable[..., None]:
    """Decorate `build` to send the command that it returns and report the outcome.

    A `table` argument is looked up before `build` receives it.
    """

    @click.option("--reason", default="", help="For the audit trail.")
    @connected
    @wraps(build)
    def give(session: CliSession, tournament: str, reason: str, **given: Any) -> None:
        client = session.signed_in()
        if given.get("table") is not None:
            given["table"] = find_table(client, tournament, given["table"])
        command = build(client, tournament, **given)
        command.reason = reason
        entry = client.command(tournament, command)
        if entry.refusal:
            raise click.ClickException(f"The table refused command {entry.number}: {entry.refusal}.")
        outcome = "is recorded, and will be carried out shortly" if entry.pending else "is done"
        session.say(entry, f"Command {entry.number} {outcome}.")

    return give
