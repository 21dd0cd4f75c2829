from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.group()
def parked() -> None:
    """List, inspect and resume the games on which a service kept failing."""


@parked.command("list")
@data_option
def list_games(data: Path | None) -> None:
    """List the parked games."""
    from roundhouse.storage.parked import list_parked

    click.echo(on_store(data, list_parked))


@parked.command()
@click.argument("game")
@data_option
def show(game: str, data: Path | None) -> None:
    """Show a parked game's service, last moves and error. They may hold its secrets."""
    from roundhouse.storage.parked import describe_parked

    click.echo(on_store(data, lambda store: describe_parked(store, game)))


@parked.command()
@click.argument("game")
@data_option
def resume(game: str, data: Path | None) -> None:
    """Have the service try again. If it still fails, the game is parked anew."""
    from roundhouse_eventstore.games import parking
    from roundhouse_eventstore.games.log import GameLog

    if not on_store(data, lambda store: parking.resume(GameLog(store), game)):
        raise click.ClickException(f"Game {game} is not parked.")
    click.echo(f"Game {game} is resumed.")
