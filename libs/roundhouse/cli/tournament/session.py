"""What every tournament command shares: the client, the caller's token and the output format."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from roundhouse.client import Client
from roundhouse_kernel import json_codec

DEFAULT_SERVER = "http://127.0.0.1:8000"
CONSOLE_WIDTH = 10_000
"""Wide enough that no id or token is ever cut or folded."""


class Section(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class CliSession:
    client: Client
    has_token: bool
    as_json: bool

    def signed_in(self) -> Client:
        """Return the client, for a command that needs an existing player's token."""
        if not self.has_token:
            raise click.UsageError("This needs your token. Give --token, or set ROUNDHOUSE_TOKEN.")
        return self.client

    def signed_in_or_guest(self) -> Client:
        """Return the client. A new guest's token is printed first, so that a later error cannot lose it."""
        if not self.has_token:
            note(
                "You are a new guest. Keep this token, which is shown only once:\n"
                f"  export ROUNDHOUSE_TOKEN={self.client.token}"
            )
        return self.client

    def say(self, document: object, sentence: str) -> None:
        click.echo(json.dumps(document, default=json_codec.to_document) if self.as_json else sentence)

    def tabulate(self, document: object, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.say(document, "" if self.as_json else _table(headings, list(rows)))

    def tabulate_sections(self, document: object, sections: Iterable[Section]) -> None:
        """Print several tables, each under its caption if it has one."""
        texts = (
            f"{caption}\n" * bool(caption) + _table(headings, rows) for caption, headings, rows in sections
        )
        self.say(document, "" if self.as_json else "\n\n".join(texts))


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the common options, and a `CliSession` as its first argument."""

    @click.option(
        "--server", metavar="URL", envvar="ROUNDHOUSE_SERVER", default=DEFAULT_SERVER, show_default=True
    )
    @click.option("--token", envvar="ROUNDHOUSE_TOKEN", show_envvar=True, help="Says who you are.")
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @wraps(command)
    def run(server: str, token: str | None, as_json: bool, guest: str | None = None, **given: Any) -> None:
        try:
            with Client(server, token, name=guest or "Organiser") as client:
                known = bool(token and token.strip())
                if guest is not None and known:
                    raise click.UsageError("--as is for a new guest, and you have given a token.")
                command(CliSession(client, known, as_json), **given)
        except UnicodeEncodeError:
            raise click.UsageError("An argument is not valid text. Check the terminal's encoding.") from None

    return run


as_guest = click.option("--as", "guest", metavar="NAME", help="With no token, your name as a new guest.")


def note(text: str) -> None:
    click.echo(text, err=True)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    table = Table(box=None, pad_edge=False)
    for at, heading in enumerate(headings):
        figures = any(isinstance(row[at], int | float) for row in rows)
        table.add_column(heading.upper(), justify="right" if figures else "left")
    for row in rows:
        # Text keeps rich from reading square brackets in a name as markup.
        table.add_row(*(Text(f"{cell:.2f}" if isinstance(cell, float) else str(cell)) for cell in row))
    console = Console(width=CONSOLE_WIDTH, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
