from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.command("accept-loss")
@data_option
def accept_loss(data: Path | None) -> None:
    """Go on with what is left, after Redis or the archive has lost data.

    A copy of any damaged file is kept in the data folder. If you have a backup, `restore` may lose less.
    """
    from roundhouse.storage import accept_loss
    from roundhouse.storage.locate import OnDamage

    lost = on_store(data, accept_loss.accept_loss, on_damage=OnDamage.REPAIR)
    given_up = f" Archived games given up: {lost:,}." if lost else ""
    click.echo(f"The stores now count as whole, with what they hold.{given_up}")
