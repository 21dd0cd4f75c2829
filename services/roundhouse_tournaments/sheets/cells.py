"""The cells of a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from roundhouse_kernel.files import decode_text
from roundhouse_kernel.messages import Refusal

MAX_SHEET_BYTES = 2 * 2**20
SEPARATORS = ",;\t|"

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STATED_SEPARATOR = re.compile(r'"?sep=(.)', re.IGNORECASE)
_FENCE = "```"  # Around a list that was copied from a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_GUARDED_FORMULA = re.compile(r"^'(?=[=+@-])")


class SheetRow(NamedTuple):
    line: int
    cells: list[str]


def sheet_text(data: bytes) -> str:
    if len(data) > MAX_SHEET_BYTES:
        raise Refusal(
            "file_too_large", "The file is larger than the limit of {limit} bytes.", limit=MAX_SHEET_BYTES
        )
    if data.startswith(_WORKBOOKS):
        raise Refusal("sheet_is_workbook", "This is a workbook or an archive. Save the sheet as CSV.")
    return decode_text(data).translate(_INVISIBLE)


def separators(text: str) -> str:
    """Return the separator that a `sep=` line states, or else all the common ones."""
    stated = _STATED_SEPARATOR.match(text)
    return stated[1] if stated and stated[1] not in '"\r\n' else SEPARATORS


def rows(text: str, separator: str) -> Iterator[SheetRow]:
    """Every row that is not empty."""
    # This sentinel line comes back as a row of its own, unless a quote was left open.
    last = "\x00"
    reader = csv.reader(
        io.StringIO(f"{text}\n{last}", newline=None), delimiter=separator, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            if cells == [last]:
                continue
            if cells and cells[-1].endswith(f"\n{last}"):
                raise _open_quote(line)
            if any(cleaned := [_clean(cell) for cell in cells]) and not cleaned[0].startswith(_FENCE):
                yield SheetRow(line, cleaned)
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def _clean(cell: str) -> str:
    return _GUARDED_FORMULA.sub("", unicodedata.normalize("NFC", " ".join(cell.split())))


def _open_quote(line: int) -> Refusal:
    return Refusal(
        "sheet_cell_unending",
        "A cell on line {line} does not end. Close its quote, or save the sheet as CSV again.",
        line=line,
    )
