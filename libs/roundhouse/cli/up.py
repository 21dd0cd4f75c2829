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
    "--grpc-port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="PORT",
    help="The port of the same API over gRPC.  [default: any free one]",
)
@click.option(
    "--routing-workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="How many workers search for routes.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that keeps the games.  [default: roundhouse in your user data folder]",
)
def up(port: int, grpc_port: int, routing_workers: int, data: Path | None) -> None:
    """Start the whole platform on this machine.

    Redis, the services, the workers and the gateway run as separate processes until Ctrl-C, and one that
    dies is restarted. Set ROUNDHOUSE_REDIS_URL to keep the games in a Redis of your own.
    """
    from roundhouse.local.folder import DataFolder
    from roundhouse.local.run import run

    logging.basicConfig(format="%(message)s")
    logging.getLogger("roundhouse").setLevel(logging.INFO)
    run(DataFolder(data), _announce, port=port, grpc_port=grpc_port, routing_workers=routing_workers)


def _announce(url: str, grpc: str) -> None:
    click.echo(f"Roundhouse is ready at {url}")
    click.echo(f"gRPC is at {grpc}", err=True)
