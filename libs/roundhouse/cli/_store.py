"""What the commands that work on a store share."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from roundhouse_kernel.messages import Refusal

if TYPE_CHECKING:
    from roundhouse.storage.locate import OnDamage
    from roundhouse_eventstore.streams.store import EventStore

T = TypeVar("T")

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="A data folder, in use or not. Without it: ROUNDHOUSE_REDIS_URL if set, or else the usual folder.",
)


def on_store(
    data: Path | None,
    work: "Callable[[EventStore], Awaitable[T]]",
    *,
    create: bool = False,
    on_damage: "OnDamage | None" = None,
) -> T:
    """A Redis that has lost data is refused, unless `on_damage` says what to do with it."""
    import asyncio

    from roundhouse.storage.locate import store_settings
    from roundhouse_eventstore.streams.store import EventStore
    from roundhouse_eventstore.streams.watermarks import DataLost
    from roundhouse_runtime.settings import Settings, SettingsError

    async def run(settings: Settings) -> T:
        async with EventStore.open(settings, verified=on_damage is None) as store:
            return await work(store)

    try:
        with store_settings(data, create=create, on_damage=on_damage) as settings:
            return asyncio.run(run(settings))
    except DataLost as error:
        raise click.ClickException(
            "Redis has lost acknowledged data. Run `roundhouse restore` or `roundhouse accept-loss` first."
        ) from error
    except Refusal as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        raise click.ClickException(f"{error}{cause}") from error
    except SettingsError as error:
        raise click.ClickException(str(error)) from error
