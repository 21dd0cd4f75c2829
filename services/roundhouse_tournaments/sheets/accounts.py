"""Decides whether a column names this server's players. Another site's handles may be strangers' here."""

from collections.abc import Mapping, Sequence

from roundhouse_kernel.messages import Words
from roundhouse_tournaments.sheets.cells import SheetRow
from roundhouse_tournaments.sheets.columns import Columns
from roundhouse_tournaments.sheets.headings import NAME, NAMES, PLAYER, USERNAME, Role
from roundhouse_tournaments.sheets.labels import is_placeholder
from roundhouse_tournaments.sheets.questions import Questions

_QUESTIONS = {USERNAME: "usernames", PLAYER: "players"}


def values(body: Sequence[SheetRow], columns: Columns, role: Role) -> set[str]:
    at = columns.at.get(role)
    cells = {row.cell(at) for row in body} - {"" if at is None else columns.headings[at]}
    return {cell for cell in cells if not is_placeholder(cell)}


def confirm_accounts(
    body: Sequence[SheetRow], columns: Columns, role: Role, found: Mapping[str, str], questions: Questions
) -> None:
    """Keep the column's role only on the organiser's word. Ids that all exist here are no coincidence."""
    given = values(body, columns, role)
    known = len(given & found.keys())
    if not given or columns.is_chosen(role) or (role == PLAYER and known == len(given)):
        return
    words = Words(
        "sheet.ask.accounts",
        "Does the column {column} name accounts on this server? Found here: {known} of {total}. "
        "If they are another site's, those found are strangers'.",
        column=columns.label(columns.at[role]),
        known=known,
        total=len(given),
    )
    options = {"accounts": Words("sheet.option.accounts", "Yes: enter those accounts")}
    if columns.at.keys() & NAMES:
        options["ignore"] = Words("sheet.option.ignore", "No: ignore the column, and make guests")
    else:
        options["names"] = Words("sheet.option.names", "No: make guests with these names")
    answer = questions.ask(_QUESTIONS[role], words, options, "accounts" if known == len(given) else "")
    if answer == "names":
        columns.at[NAME] = columns.at.pop(role)
    elif answer == "ignore":
        del columns.at[role]
    elif not answer:
        columns.settled = False
