"""The `roundhouse` command. Each subcommand imports what it needs only when it runs, so `--help` is quick."""

from importlib import import_module

import click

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


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roundhouse")
def main() -> None:
    """Play heavy board games competitively."""
