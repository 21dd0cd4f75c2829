"""`roundhouse up`."""

import logging
from pathlib import Path

import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="PORT",
    help="The gateway's port on 127.0.0.1; 0 takes any free one.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that keeps the games.  [default: roundhouse in your user data folder]",
)
def up(port: int, data: Path | None) -> None:
    """Start the whole platform on this machine.

    Redis, the services, the workers and the gateway run as separate processes until Ctrl-C, and one that
    dies is restarted. Set ROUNDHOUSE_REDIS_URL to keep the games in a Redis of your own.
    """
    from roundhouse.local.errors import CannotRun
    from roundhouse.local.folder import DataFolder
    from roundhouse.local.run import run

    logging.basicConfig(format="%(message)s")
    logging.getLogger("roundhouse").setLevel(logging.INFO)
    try:
        run(port, DataFolder(data), announce=lambda url: click.echo(f"Roundhouse is ready at {url}"))
    except (CannotRun, OSError) as error:
        raise click.ClickException(str(error)) from error
