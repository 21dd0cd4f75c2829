"""Finds a sheet's separator, and tells its title and headings from its body."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from roundhouse_kernel.messages import Refusal
from roundhouse_tournaments.sheets import headings, labels
from roundhouse_tournaments.sheets.cells import MAX_COLUMNS, SheetRow, all_rows, rows, separators

MAX_TITLE_ROWS = 30
NO_HEADER = SheetRow(0, [])


@dataclass(frozen=True)
class Layout:
    separator: str
    titles: list[SheetRow]
    header: SheetRow
    body: list[SheetRow]
    width: int


def find_layout(text: str) -> Layout:
    tops = {separator: list(_first_rows(text, separator)) for separator in separators(text)}
    separator, header = _known_header(tops) or (
        max(tops, key=lambda each: _split_rows(tops[each])),
        NO_HEADER,
    )
    found = [row for row in all_rows(text, separator) if not text.startswith("sep=") or row.line > 1]
    if header is NO_HEADER and _starts_with_headings(found):
        header = found[0]
    body = [row for row in found if row.line > header.line]
    if not body:
        raise Refusal("sheet_empty", "The sheet has no entrants.")
    width = len(header.cells) or Counter(len(row.cells) for row in body).most_common(1)[0][0]
    return Layout(separator, [row for row in found if row.line < header.line], header, body, width)


def _known_header(tops: dict[str, list[SheetRow]]) -> tuple[str, SheetRow] | None:
    """Choose the row and separator with the most known headings, so that a title row is not chosen."""
    found = [
        ((score, -row.line, len(row.cells), _split_rows(top), separator == ","), separator, row)
        for separator, top in tops.items()
        for row in top
        if (score := _score(row, first=row is top[0]))
    ]
    return max(found, key=lambda each: each[0])[1:] if found else None


def _score(row: SheetRow, *, first: bool) -> int:
    """One stray word, such as a player called Bot, does not make a row the header."""
    known = {cell for cell in row.filled if headings.is_known(cell)}
    roles = {headings.role_of(cell)[0] for cell in known} - {headings.IGNORED}
    names = roles & {*headings.NAMES, headings.USERNAME}
    if names or any(map(headings.may_hold_names, known)):
        return len(known) + len(roles) + 2 * bool(names) + 1
    return len(known) if len(known) > 1 or (first and 2 * len(known) >= len(row.filled)) else 0


def _split_rows(top: Sequence[SheetRow]) -> int:
    return sum(len(row.cells) > 1 for row in top)


def _starts_with_headings(found: Sequence[SheetRow]) -> bool:
    """Whether the first row is all words, above a column that has none."""
    if len(found) < 3 or not all(map(labels.is_wording, found[0].filled)):
        return False
    below = (
        [row.cell(at) for row in found[1:MAX_TITLE_ROWS]] for at, top in enumerate(found[0].cells) if top
    )
    return len(found[0].filled) > 1 and any(
        all(cells) and not any(map(labels.is_wording, cells)) for cells in below
    )


def _first_rows(text: str, separator: str) -> Iterator[SheetRow]:
    try:
        for row in islice(rows(text, separator), MAX_TITLE_ROWS + 1):
            yield SheetRow(row.line, row.cells[:MAX_COLUMNS])
    except Refusal:
        return  # The separator may be the wrong one. If not, reading the body reports the fault.
