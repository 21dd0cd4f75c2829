"""The `roundhouse` command. Each subcommand imports what it needs only when it runs, so `--help` is quick."""

from importlib import import_module

import click

from roundhouse.local.errors import CannotRun
from roundhouse_kernel.messages import Refusal

COMMANDS = (
    "up",
    "status",
    "ban",
    "backup",
    "restore",
    "accept-loss",
    "rebuild",
    "parked",
    "replay",
    "verify",
    "routes",
    "selfplay",
    "bench",
    "tournament",
)


class _MainGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        """A failure that is no bug of ours is reported by its message, without a traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click exits quietly.
        except (CannotRun, Refusal, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roundhouse")
def main() -> None:
    """Play heavy board games competitively."""
