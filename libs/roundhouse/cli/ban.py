import os
from pathlib import Path

import click


@click.command()
@click.argument("player")
@click.option("--reason", default="", help="What the player is told.")
@click.option("--lift", is_flag=True, help="Let the player back in.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that was given to `roundhouse up`.",
)
@click.option(
    "--server", metavar="URL", help="A gateway elsewhere, whose secret is in ROUNDHOUSE_OPERATOR_SECRET."
)
def ban(player: str, reason: str, lift: bool, data: Path | None, server: str | None) -> None:
    """Shut a player out, or lift a ban.

    PLAYER is a username or an id.
    """
    from roundhouse.client import Client
    from roundhouse.local.folder import OPERATOR_SECRET, DataFolder
    from roundhouse_runtime.settings import SettingsError, read_variables

    folder = DataFolder(data)
    variables = {name: value for name, value in os.environ.items() if name.startswith(OPERATOR_SECRET)}
    try:
        given = read_variables(variables).get(OPERATOR_SECRET, "")
        # This machine's secret is never sent to another server.
        if server and not given:
            raise click.UsageError(f"--server needs that server's secret in {OPERATOR_SECRET}.")
        with Client(server or folder.status()["url"]) as client:
            secret = folder.operator_secret(given)
            who = client.unban(player, secret) if lift else client.ban(player, secret, reason)
    except (SettingsError, UnicodeError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{who.name} ({who.id}) is {'no longer ' if lift else ''}banned.")
