"""What the commands that work on a store share."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from roundhouse_events.log.store import Store

T = TypeVar("T")

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="A data folder, in use or not. Without it: ROUNDHOUSE_REDIS_URL if set, or else the usual folder.",
)


def on_store(data: Path | None, work: "Callable[[Store], Awaitable[T]]", *, create: bool = False) -> T:
    import asyncio

    from roundhouse.keeping.reaching import reached
    from roundhouse.local.errors import CannotRun
    from roundhouse_events.log.store import Store
    from roundhouse_events.play.words import Refusal
    from roundhouse_events.settings import Settings, SettingsError

    async def run(settings: Settings) -> T:
        store = Store.open(settings)
        try:
            return await work(store)
        finally:
            await store.close()

    try:
        with reached(data, create=create) as settings:
            return asyncio.run(run(settings))
    except Refusal as error:
        raise click.ClickException(
            f"{error} ({error.__cause__})" if error.__cause__ else str(error)
        ) from error
    except (CannotRun, SettingsError, OSError) as error:
        raise click.ClickException(str(error)) from error
