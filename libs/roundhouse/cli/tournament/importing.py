"""The command that imports entrants from CSV. The server reads the sheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from roundhouse.cli.tournament.links import at_terminal, hand_out, links_option
from roundhouse.cli.tournament.session import CliSession, connected, note
from roundhouse.client import Client, Refused
from roundhouse.client.tournaments import ENTRANT_BATCH_SIZE
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_tournaments.sheets import MAX_SHEET_BYTES

ROLES = {
    "name": api.COLUMN_ROLE_NAME,
    "first-name": api.COLUMN_ROLE_FIRST_NAME,
    "last-name": api.COLUMN_ROLE_LAST_NAME,
    "division": api.COLUMN_ROLE_DIVISION,
    "username": api.COLUMN_ROLE_USERNAME,
    "player-id": api.COLUMN_ROLE_PLAYER,
    "bot": api.COLUMN_ROLE_BOT,
    "ignore": api.COLUMN_ROLE_UNSPECIFIED,
}
MAX_LISTED = 20
ENCODING_FAULTS = ("not_text", "wrong_encoding")


def _pairs(context: click.Context, option: click.Parameter, given: Sequence[str]) -> list[tuple[str, str]]:
    if faulty := [each for each in given if "=" not in each]:
        raise click.BadParameter(f"{faulty[0]!r} is not {option.metavar}.")
    return [(key, value) for key, _, value in (each.partition("=") for each in given)]


@click.command("import")
@click.argument("tournament")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show who would be entered, and enter nobody.")
@click.option("--encoding", default="", help="The file's, such as windows-1250. By default it is guessed.")
@click.option(
    "--column",
    "columns",
    metavar="ROLE=COLUMN",
    multiple=True,
    callback=_pairs,
    help=f"What a column holds, by its heading or number. The roles are {', '.join(ROLES)}.",
)
@click.option(
    "--answer",
    "answers",
    metavar="QUESTION=OPTION",
    multiple=True,
    callback=_pairs,
    help="Answer a question about the sheet, as a dry run lists them.",
)
@links_option
@connected
def import_(
    session: CliSession,
    tournament: str,
    file: BinaryIO,
    dry_run: bool,
    encoding: str,
    columns: list[tuple[str, str]],
    answers: list[tuple[str, str]],
    links: Path | None,
) -> None:
    """Enter everyone in a CSV file.

    FILE has a column of names, and may have Division, Username, Player id and Bot. A row with only a name
    makes a guest, whose token is printed once. Those who have already entered are skipped. A doubtful row or
    column is asked about, and without a terminal nobody is entered until --answer settles it.
    """
    if unknown := [role for role, _ in columns if role not in ROLES]:
        raise click.BadParameter(f"{unknown[0]!r} is none of {', '.join(ROLES)}.", param_hint="--column")
    client = session.signed_in()
    request = api.PreviewSheetRequest(
        id=tournament,
        file=file.read(MAX_SHEET_BYTES + 1),
        encoding=encoding,
        columns=[api.ColumnChoice(column=column, role=ROLES[role]) for role, column in columns],
        answers={question: option for question, option in answers if option},
    )
    sheet = _settled(client, request, asking=at_terminal())
    _describe(sheet)
    if dry_run:
        rows = [(each.line, each.name, each.newcomer.division, _kind(each)) for each in sheet.entrants]
        session.tabulate(sheet, ["line", "name", "division", "as"], rows)
    if questions := _open_questions(sheet):
        listed = [_with_options(question) for question in questions[:MAX_LISTED]]
        listed += [f"There are {len(questions)} questions in all."] * (len(questions) > MAX_LISTED)
        raise click.ClickException("\n".join(["Nobody was entered, as the sheet leaves a doubt.", *listed]))
    if dry_run:
        note(f"Would enter {len(sheet.entrants)}; {len(sheet.already_entered)} had already entered.")
    else:
        _enter(session, tournament, sheet, links)


def _settled(client: Client, request: api.PreviewSheetRequest, *, asking: bool) -> api.PreviewSheetResponse:
    """Preview again after each round of answers, which may raise other questions."""
    while True:
        try:
            sheet = client.preview_sheet(request)
        except Refused as refused:
            if refused.code in ENCODING_FAULTS:
                raise click.ClickException(f"{refused} If it is text, name its --encoding.") from None
            raise
        answered = len(request.answers)
        for question in _open_questions(sheet):
            if answer := _prompt(question) if asking else question.presumed:
                request.answers[question.id] = answer
                if question.id == "encoding":
                    break  # The other questions quote the text as it was guessed.
        if len(request.answers) == answered:
            return sheet


def _open_questions(sheet: api.PreviewSheetResponse) -> list[api.SheetQuestion]:
    return [question for question in sheet.questions if not question.answer]


def _prompt(question: api.SheetQuestion) -> str:
    note(question.text)
    for number, option in enumerate(question.options, 1):
        note(f"  {number}. {option.text}")
    chosen: int = click.prompt("Your choice", type=click.IntRange(1, len(question.options)), err=True)
    return question.options[chosen - 1].id


def _with_options(question: api.SheetQuestion) -> str:
    option = "--encoding " if question.id == "encoding" else f"--answer {question.id}="
    return "\n".join([question.text, *(f"  {option}{each.id}  {each.text}" for each in question.options)])


def _describe(sheet: api.PreviewSheetResponse) -> None:
    names = {role: name for name, role in ROLES.items()}
    used = [f"{names[each.role]}={each.heading or each.number}" for each in sheet.columns if each.role]
    note(f"Read as {sheet.encoding}. Columns: {', '.join(used) or 'none yet'}.")
    for row in sheet.left_out:
        note(f"Left out line {row.line} ({row.content}): {row.text}.")


def _kind(entrant: api.SheetEntrant) -> str:
    newcomer = entrant.newcomer
    return (
        "new guest"
        if newcomer.guest
        else f"{newcomer.bot} bot"
        if newcomer.bot
        else f"player {newcomer.player}"
    )


def _enter(session: CliSession, tournament: str, sheet: api.PreviewSheetResponse, links: Path | None) -> None:
    if sum(bool(row.newcomer.guest) for row in sheet.entrants) > ENTRANT_BATCH_SIZE:
        note("The server limits how fast guests are made, usually to 10 a second, so this will take a while.")
    admitted = hand_out(session, tournament, _admit(session.client, tournament, sheet.entrants), links)
    skipped = len(sheet.already_entered)
    note(f"Entered {len(admitted)}" + (f"; skipped {skipped} who had already entered." if skipped else "."))
    if skipped:
        note("If a guest's token is lost, `roundhouse tournament new-link` gives another.")
    rows = zip(sheet.entrants, admitted, strict=True)
    if tokenless := [each.entrant.id for row, each in rows if row.newcomer.guest and not each.token]:
        raise click.ClickException(f"No token came for {', '.join(tokenless)}. Use `new-link` for them.")


def _admit(client: Client, tournament: str, rows: Sequence[api.SheetEntrant]) -> Iterator[api.Admission]:
    done = 0
    try:
        for admission in client.add_entrants(tournament, [row.newcomer for row in rows]):
            yield admission
            done += 1
    except Refused as refused:
        if refused.code not in ("faulty_entrant", "entered_twice"):
            raise
        # The server counts rows within a batch.
        said = {argument.name: argument for argument in refused.problem.phrase.arguments}
        cause = said["cause"].english if "cause" in said else "They entered just now. Import the file again."
        raise click.ClickException(f"Line {rows[done + said['row'].number - 1].line}: {cause}") from None
