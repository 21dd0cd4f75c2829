"""A list of entrants from CSV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_tournaments.sheets.cells import SheetRow, rows, separators, sheet_text

MAX_TITLE_ROWS = 30
SPELLINGS = {
    "name": (
        "name",
        "names",
        "fullname",
        "playername",
        "entrantname",
        "displayname",
        "entrant",
        "participant",
    ),
    "first": ("firstname", "givenname", "forename"),
    "last": ("lastname", "familyname", "surname"),
    "player": ("playerid", "accountid", "player"),
    "username": ("username", "account"),
    "bot": ("bot",),
}


@dataclass(frozen=True)
class EntrantRow:
    line: int
    name: str
    player: str = ""
    bot: str = ""
    username: str = ""


@dataclass(frozen=True)
class _Header:
    row: SheetRow
    separator: str
    columns: dict[str, int]

    def read(self, row: SheetRow) -> EntrantRow:
        if any(row.cells[len(self.row.cells) :]):
            raise Refusal(
                "sheet_row_too_long",
                "Line {line} has more cells than the header. Quote any name that holds {separator}.",
                line=row.line,
                separator=repr(self.separator),
            )
        cell = {key: row.cells[at] if at < len(row.cells) else "" for key, at in self.columns.items()}
        name = cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}".strip()
        player, bot, username = (cell.get(key, "") for key in ("player", "bot", "username"))
        if not (name or username):
            raise Refusal("sheet_name_missing", "Line {line} has no name.", line=row.line)
        return EntrantRow(row.line, name or username, player, bot.lower(), username)


def read_entrants(data: bytes) -> list[EntrantRow]:
    """The rows under the header, in order. A row that repeats another exactly is read once."""
    text = sheet_text(data)
    header = _header(text)
    body = (
        r for r in rows(text, header.separator) if r.line > header.row.line and r.cells != header.row.cells
    )
    entrants = list(_deduplicated(header, body))
    if not entrants:
        raise Refusal("sheet_empty", "The file has a header, but no entrants under it.")
    return entrants


def _header(text: str) -> _Header:
    """Choose the row and separator that name the most columns, so that a title row is not chosen."""
    found = [
        _Header(row, separator, columns)
        for separator in separators(text)
        for row in _first_rows(text, separator)
        if (columns := _columns(row))
    ]
    if not found:
        raise Refusal(
            "sheet_header_missing",
            "No column is headed Name. Add a header row: Name, and if you like Username, Player id and Bot.",
        )
    header = max(found, key=lambda header: (len(header.columns), -header.row.line, len(header.row.cells)))
    headings = [_heading(cell) for cell in header.row.cells]
    for at in header.columns.values():
        if headings.count(headings[at]) > 1:
            raise Refusal(
                "sheet_column_twice",
                "Two columns are headed {heading}. Rename the one that is not meant.",
                heading=shown(header.row.cells[at]),
            )
    return header


def _first_rows(text: str, separator: str) -> Iterator[SheetRow]:
    try:
        yield from islice(rows(text, separator), MAX_TITLE_ROWS + 1)
    except Refusal:
        return  # The separator may be the wrong one. If not, reading the body reports the fault.


def _columns(row: SheetRow) -> dict[str, int]:
    """Return each known column's position, or nothing if the row cannot be a header."""
    headings = [_heading(cell) for cell in row.cells]
    columns = {}
    for key, spellings in SPELLINGS.items():
        if present := [spelling for spelling in spellings if spelling in headings]:
            columns[key] = headings.index(present[0])
    if columns.keys() & {"name", "first", "last"}:
        return columns
    if "player" not in headings:
        return columns if "username" in columns else {}
    # With no other column of names, one headed just Player holds them.
    names = headings.index("player")
    return {key: at for key, at in columns.items() if at != names} | {"name": names}


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _deduplicated(header: _Header, body: Iterator[SheetRow]) -> Iterator[EntrantRow]:
    seen: dict[tuple[str, str], SheetRow] = {}
    for row in body:
        entrant = header.read(row)
        identifiers = {
            "name": entrant.name.casefold(),
            "player": entrant.player,
            "user": entrant.username.casefold(),
        }
        keys = [(kind, value) for kind, value in identifiers.items() if value]
        earlier = next((seen[key] for key in keys if key in seen), None)
        if earlier is None:
            seen |= dict.fromkeys(keys, row)
            yield entrant
        elif _content(earlier) != _content(row):
            raise Refusal(
                "sheet_entrant_twice",
                "Lines {first} and {second} differ but have the same name or player ({name}). "
                "Remove one, or tell them apart.",
                first=earlier.line,
                second=row.line,
                name=shown(entrant.name),
            )


def _content(row: SheetRow) -> list[str]:
    return [cell.casefold() for cell in row.cells if cell]
