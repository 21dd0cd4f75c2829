"""Commands to import entrants from CSV and to replace a guest's token."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import click

from roundhouse.cli.tournament.arguments import find_entrant
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.client import Client, Refused
from roundhouse.client.tournaments import ENTRANT_BATCH_SIZE
from roundhouse_proto.api.v1.tournaments_pb2 import Admission, Newcomer
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.sheets import MAX_SHEET_BYTES, EntrantRow, read_entrants


@click.command("import")
@click.argument("tournament")
@click.argument("file", type=click.File("rb"))
@connected
def import_(session: CliSession, tournament: str, file: BinaryIO) -> None:
    """Enter everyone in a CSV file.

    FILE has a column headed Name, and may have Username, Player id and Bot. A row with only a name makes a
    guest, whose token is printed once. Those who have already entered are skipped.
    """
    client = session.signed_in()
    rows = read_entrants(file.read(MAX_SHEET_BYTES + 1))
    admitted: list[Admission] = []
    new = list(_new_rows(rows, client.entrants(tournament)))
    if sum(bool(_newcomer(row).guest) for row in new) > ENTRANT_BATCH_SIZE:
        note("The server limits how fast guests are made, usually to 10 a second, so this will take a while.")
    tokenless: list[str] = []
    try:
        for row, admission in _admit(client, tournament, new):
            admitted.append(admission)
            if _newcomer(row).guest and not admission.token:
                tokenless.append(admission.entrant.id)
    except BaseException:
        if admitted:
            _show(session, admitted)
        raise
    _show(session, admitted)
    skipped = len(rows) - len(admitted)
    note(f"Entered {len(admitted)}" + (f"; skipped {skipped} who had already entered." if skipped else "."))
    if skipped:
        note("If a guest's token is lost, `roundhouse tournament new-link` gives another.")
    if tokenless:
        raise click.ClickException(f"No token came for {', '.join(tokenless)}. Use `new-link` for them.")


@click.command("new-link")
@click.argument("tournament")
@click.argument("entrant")
@connected
def new_link(session: CliSession, tournament: str, entrant: str) -> None:
    """Give a guest of yours a new token, in place of a lost or leaked one."""
    client = session.signed_in()
    given = client.replace_guest_token(tournament, find_entrant(client, tournament, entrant))
    row = given.entrant.id, given.entrant.name, given.token
    session.tabulate(given, ["entrant", "name", "token"], [row])
    note("Pass the guest this token. Their old one no longer works.")


def _new_rows(rows: Iterable[EntrantRow], entered: list[Entrant]) -> Iterator[EntrantRow]:
    """Skip rows that are entered already. Only the server can resolve usernames, so those rows pass."""
    players = {entrant.player for entrant in entered if entrant.player}
    names = {entrant.name.casefold() for entrant in entered}
    bots = Counter(entrant.bot for entrant in entered)
    for row in rows:
        if row.player or row.username:
            known = row.player in players
        elif row.bot:
            bots[row.bot] -= 1
            known = bots[row.bot] >= 0
        else:
            known = row.name.casefold() in names
        if not known:
            yield row


def _admit(client: Client, tournament: str, rows: list[EntrantRow]) -> Iterator[tuple[EntrantRow, Admission]]:
    done = 0
    try:
        for admission in client.add_entrants(tournament, [_newcomer(row) for row in rows]):
            yield rows[done], admission
            done += 1
    except Refused as refused:
        if refused.code == "faulty_entrant":
            raise _at_its_line(refused, rows[done:]) from None
        if refused.code != "entered_twice":
            raise
        if len(rows) > 1:
            for row in rows[done:]:
                yield from _admit(client, tournament, [row])


def _newcomer(row: EntrantRow) -> Newcomer:
    if row.player:
        return Newcomer(player=row.player)
    if row.username:
        return Newcomer(username=row.username)
    return Newcomer(bot=row.bot) if row.bot else Newcomer(guest=row.name)


def _at_its_line(refused: Refused, sent: list[EntrantRow]) -> click.ClickException:
    """Translate the server's row number into the file's line number."""
    said = {argument.name: argument for argument in refused.problem.phrase.arguments}
    return click.ClickException(f"Line {sent[said['row'].number - 1].line}: {said['cause'].english}")


def _show(session: CliSession, admitted: list[Admission]) -> None:
    rows = [(each.entrant.id, each.entrant.name, each.token) for each in admitted]
    session.tabulate({"entrants": admitted}, ["entrant", "name", "token"], rows)
    if any(each.token for each in admitted):
        note("Pass each guest their token. It is shown only this once.")
