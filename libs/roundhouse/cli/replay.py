import json
import os
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from roundhouse_kernel.files import MAX_GAME_BYTES
from roundhouse_kernel.messages import Refusal

if TYPE_CHECKING:
    from roundhouse.client import Client


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--trace", is_flag=True, help="For a rail title, print the position after every action, as JSON."
)
@click.option("--server", metavar="URL", help="Play through a running gateway.")
@click.option(
    "--public", is_flag=True, help="With --server, let anyone see the games and their players' names."
)
def replay(files: tuple[str, ...], trace: bool, server: str | None, public: bool) -> None:
    """Check every move of exported games, of any title, and print each result. - is standard input."""
    if public and server is None:
        raise click.UsageError("--public needs --server.")
    failed = stored = False
    with nullcontext() if server is None else _connect(server) as client:
        for name in files:
            try:
                with click.open_file(name, "rb") as file:
                    data = file.read(MAX_GAME_BYTES + 1)
                if trace:
                    _trace(data, client, public)
                else:
                    _summarise(name, data, client, public)
                    stored = True
            except ConnectionError:
                raise  # The gateway or the output is gone, so no later file can be reported.
            except (Refusal, OSError) as error:
                reason = error.strerror if isinstance(error, OSError) else error
                click.echo(f"Error: {click.format_filename(name)}: {reason}", err=True)
                failed = True
        if client and stored and not (public or os.environ.get("ROUNDHOUSE_TOKEN", "").strip()):
            # The guest was made for this run, and without its token nobody could open the games.
            click.echo(
                f"The games are private. To open or verify them, set ROUNDHOUSE_TOKEN={client.token}",
                err=True,
            )
    if failed:
        raise SystemExit(1)


def _connect(server: str) -> "Client":
    from roundhouse.client import Client

    return Client(server)


def _trace(data: bytes, client: "Client | None", public: bool) -> None:
    from roundhouse.replay import LocalTable, RemoteTable, trace
    from roundhouse_operations.rules.exports.reading import read
    from roundhouse_rail.registry import rail_titles

    export = read(data, rail_titles())
    table = RemoteTable(export, client, private=not public) if client else LocalTable(export)
    for line in trace(export, table):
        click.echo(json.dumps(line, separators=(",", ":")))


def _summarise(name: str, data: bytes, client: "Client | None", public: bool) -> None:
    from roundhouse.engine import import_game
    from roundhouse.result_text import result_text
    from roundhouse_kernel.envelope import unwrap

    if client:
        stored = client.game(client.import_game(data, private=not public))
        view, players = unwrap(stored.state), [seat.name for seat in stored.seats]
        recorded = stored.result if stored.HasField("result") else None
    else:
        game = import_game(data)
        view, players = game.view().state, list(game.players)
        recorded = game.recorded_result
    outcome, scores = result_text(view, recorded)
    where = f" It is game {stored.id} on the server." if client else ""
    click.echo(f"{click.format_filename(name)}: every move is legal; {outcome}.{where}")
    for (place, score), player in sorted(zip(scores, players, strict=True), key=lambda pair: pair[0][0]):
        click.echo(f"  {place}. {player:<{max(map(len, players))}}  {score}")
