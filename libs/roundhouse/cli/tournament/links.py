"""Commands for the guests whom an organiser made: their links and their names."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from roundhouse.cli.tournament.arguments import find_entrant
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse_proto.api.v1.tournaments_pb2 import Admission
from roundhouse_tournaments.sheets import links_csv

links_option = click.option(
    "--links",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write each guest's name, division and link to this new CSV file.",
)


@click.command("new-link")
@click.argument("tournament")
@click.argument("entrant", required=False)
@click.option("--all", "everyone", is_flag=True, help="For every guest. All their old links stop working.")
@click.option("--yes", is_flag=True, help="With --all, do not ask first.")
@links_option
@connected
def new_link(
    session: CliSession, tournament: str, entrant: str | None, everyone: bool, yes: bool, links: Path | None
) -> None:
    """Give a guest of yours a new token, in place of a lost or leaked one."""
    if everyone == (entrant is not None):
        raise click.UsageError("Give either an ENTRANT or --all.")
    client = session.signed_in()
    if entrant is not None:
        found = find_entrant(client, tournament, entrant)
        with _new_file(links) as file:
            given = client.replace_guest_token(tournament, found)
            row = given.entrant.id, given.entrant.name, given.token
            session.tabulate(given, ["entrant", "name", "token"], [row])
            _write_links(session, tournament, [given], file)
        note("Pass the guest this token. Their old one no longer works.")
        return
    warning = "Every guest's link will stop working, and they will be signed out until they get the new one."
    if not yes and not at_terminal():
        raise click.UsageError(f"{warning} Give --yes to go on.")
    if not yes:
        click.confirm(f"{warning} Go on?", abort=True, err=True)
    guests = hand_out(session, tournament, client.replace_guest_tokens(tournament), links)
    note(f"Guests with a new token: {len(guests)}. Their old ones no longer work.")


@click.command()
@click.argument("tournament")
@click.argument("entrant")
@click.argument("name")
@connected
def rename(session: CliSession, tournament: str, entrant: str, name: str) -> None:
    """Correct the name of a guest of yours."""
    client = session.signed_in()
    renamed = client.rename_guest(tournament, find_entrant(client, tournament, entrant), name)
    session.say(renamed, f"{renamed.id} is now called {renamed.name}.")


def hand_out(
    session: CliSession, tournament: str, coming: Iterable[Admission], links: Path | None
) -> list[Admission]:
    """Print the tokens and write the links, even those that came before a failure."""
    admitted: list[Admission] = []
    with _new_file(links) as file:
        complete = False
        try:
            for admission in coming:
                admitted.append(admission)
            complete = True
        finally:
            if admitted or complete:
                rows = [(each.entrant.id, each.entrant.name, each.token) for each in admitted]
                session.tabulate({"entrants": admitted}, ["entrant", "name", "token"], rows)
                _write_links(session, tournament, admitted, file)
            if any(each.token for each in admitted):
                note("Pass each guest their token. It is shown only this once.")
    return admitted


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def _new_file(path: Path | None) -> Iterator[BinaryIO | None]:
    """Made before any token is, and only for its owner to read. An older file may hold the only links."""
    if path is None:
        yield None
        return
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
    except OSError as error:
        raise click.ClickException(f"Cannot make the new file {path}: {error.strerror}.") from None
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
    finally:
        if not path.stat().st_size:
            path.unlink()


def _write_links(
    session: CliSession, tournament: str, admitted: list[Admission], file: BinaryIO | None
) -> None:
    if file:
        file.write(links_csv(f"{session.client.url}/tournaments/{tournament}", admitted))
