"""Getting into a tournament, and out of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import click

from roundhouse.cli.tournament.arguments import find_entrant
from roundhouse.cli.tournament.session import Session, as_guest, connected, note
from roundhouse_proto.api.v1.tournaments_pb2 import Admission, Newcomer
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.sheets import MOST_BYTES, EntrantRow, read_entrants


@click.command()
@click.argument("tournament")
@as_guest
@connected
def enter(session: Session, tournament: str) -> None:
    """Enter a tournament, or come back to it."""
    if not (session.has_token or click.get_current_context().params["guest"]):
        raise click.UsageError("Give your --token, or --as NAME to enter as a new guest.")
    entrant = session.signed_in_or_guest().enter(tournament)
    session.say(entrant, f"{entrant.name} has entered as {entrant.id}.")


@click.command()
@click.argument("tournament")
@click.argument("entrant", required=False)
@connected
def check_in(session: Session, tournament: str, entrant: str | None) -> None:
    """Say that you are there to play; as the organiser, that ENTRANT is."""
    client = session.signed_in()
    present = client.check_in(
        tournament, "" if entrant is None else find_entrant(client, tournament, entrant)
    )
    session.say(present, f"{present.name} has checked in.")


@click.command()
@click.argument("tournament")
@connected
def withdraw(session: Session, tournament: str) -> None:
    """Drop out. A bot takes any open seat of yours, which places last."""
    entrant = session.signed_in().withdraw(tournament)
    session.say(entrant, f"{entrant.name} has withdrawn.")


@click.command("import")
@click.argument("tournament")
@click.argument("file", type=click.File("rb"))
@connected
def import_(session: Session, tournament: str, file: BinaryIO) -> None:
    """Enter everyone in a CSV file.

    FILE has a column headed Name, and may have Username, Player id and Bot. A row with only a name makes a
    guest, whose token is printed once. Those who have already entered are skipped.
    """
    client = session.signed_in()
    rows = read_entrants(file.read(MOST_BYTES + 1))
    newcomers = list(_newcomers(rows, client.entrants(tournament)))
    admitted: list[Admission] = []
    try:
        admitted.extend(client.add_entrants(tournament, newcomers))
    finally:
        if admitted or not newcomers:
            lines = [(each.entrant.id, each.entrant.name, each.token) for each in admitted]
            session.tabulate({"entrants": admitted}, ["entrant", "name", "token"], lines)
    note(f"Entered {len(admitted)} of {len(rows)}. Pass each guest their token: it is shown only once.")
    for newcomer, admission in zip(newcomers, admitted, strict=True):
        if newcomer.guest and not admission.token:
            note(
                f"An outage lost the token of {newcomer.guest}. Remove them, and have them enter themselves."
            )


def _newcomers(rows: Iterable[EntrantRow], entered: list[Entrant]) -> Iterator[Newcomer]:
    names = {entrant.name.casefold() for entrant in entered if not entrant.withdrawn}
    bots = Counter(entrant.bot for entrant in entered if not entrant.withdrawn)
    for row in rows:
        if row.player or row.username:
            yield Newcomer(player=row.player) if row.player else Newcomer(username=row.username)
        elif row.bot:
            bots[row.bot] -= 1
            if bots[row.bot] < 0:
                yield Newcomer(bot=row.bot)
        elif row.name.casefold() in names:
            note(f"Line {row.line}: {row.name} has already entered.")
        else:
            yield Newcomer(guest=row.name)
