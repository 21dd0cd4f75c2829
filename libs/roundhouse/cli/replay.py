"""`roundhouse replay`."""

import json
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from roundhouse_events.play.words import Refusal

if TYPE_CHECKING:
    from roundhouse.client import Client


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--trace", is_flag=True, help="Print the position after every action, a line of JSON each.")
@click.option("--server", metavar="URL", help="Play through a running gateway.")
def replay(files: tuple[str, ...], trace: bool, server: str | None) -> None:
    """Check every move of 18xx.games exports of 1882, and print each result. - is standard input."""
    faulty = False
    with ExitStack() as stack:
        client = _connect(server, stack) if server is not None else None
        for name in files:
            try:
                (_trace if trace else _summarise)(name, _contents(name), client)
            except BrokenPipeError:
                raise
            except ConnectionError as error:
                raise click.ClickException(str(error)) from None
            except (Refusal, OSError) as error:
                reason = error.strerror if isinstance(error, OSError) else error
                click.echo(f"Error: {click.format_filename(name)}: {reason}", err=True)
                faulty = True
    if faulty:
        raise SystemExit(1)


def _connect(server: str, stack: ExitStack) -> "Client":
    from roundhouse.client import Client

    try:
        return stack.enter_context(Client(server))
    except (Refusal, ConnectionError) as error:
        raise click.ClickException(str(error)) from None


def _contents(name: str) -> bytes:
    from roundhouse_operations.exports.reading import MOST_BYTES

    with click.open_file(name, "rb") as file:
        data: bytes = file.read(MOST_BYTES + 1)
    return data


def _trace(name: str, data: bytes, client: "Client | None") -> None:
    from roundhouse.replay import LocalTable, RemoteTable, trace
    from roundhouse_operations.exports.reading import read

    export = read(data)
    for line in trace(export, RemoteTable(export, client) if client else LocalTable(export)):
        click.echo(json.dumps(line, separators=(",", ":")))


def _summarise(name: str, data: bytes, client: "Client | None") -> None:
    from roundhouse.engine import import_game
    from roundhouse_proto.rail.v1 import pieces_pb2 as pieces

    if client:
        stored = client.game(client.import_game(data))
        view, players = stored.state.rail, [seat.name for seat in stored.seats]
    else:
        game = import_game(data)
        view, players = game.view().state, list(game.players)
    outcome = {
        pieces.ENDING_UNSPECIFIED: "unfinished",
        pieces.ENDING_BANK: "ended by a broken bank",
        pieces.ENDING_BANKRUPT: "ended by a bankruptcy",
        pieces.ENDING_STOCK_MARKET: "ended by the stock market",
        pieces.ENDING_MANUAL: "ended by agreement",
    }[view.ending]
    where = f" It is game {stored.id} on the server." if client else ""
    click.echo(f"{click.format_filename(name)}: every move is legal; {outcome} in {view.round}.{where}")
    scores = [player.worth for player in view.players]
    for score, player in sorted(zip(scores, players, strict=True), key=lambda pair: -pair[0]):
        click.echo(
            f"  {1 + sum(other > score for other in scores)}. {player:<{max(map(len, players))}}  ${score}"
        )
