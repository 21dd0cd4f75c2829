import click


@click.command()
@click.argument("game")
@click.option("--server", metavar="URL", required=True, help="The gateway that has the game.")
def verify(game: str, server: str) -> None:
    """Check a finished game's seed against its hash, and every die and draw against the seed."""
    from roundhouse.client import Client
    from roundhouse.verify import verify_game

    with Client(server) as client:
        options = client.options(game)
        shown = client.game(game)
        checked = verify_game(shown, options, client.events(game))
    click.echo(f"The seed matches the hash {shown.seed_hash}.")
    click.echo(f"All {checked} events follow from the seed, the options and the moves.")
